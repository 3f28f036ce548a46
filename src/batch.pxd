# One drop in each of many games.

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from bits cimport LANES, Plane
from board cimport grays
from crowd cimport (
    CROWD, DISC, DROP_NUMBER, INDEX, ROW_NUMBER, Crowd, deal_next, join, member_at, play_turns,
    read_turn, vector_at, vectors_in,
)
from dealer cimport Dealer
from fair cimport hide_start_numbers
from game cimport WORK_IN_A_DROP, begin_lineage, drop_and_deal
from luck cimport mix
from position cimport Position, end_drop, landing_cell, rise_follows
from rules cimport MOST_WAVES, Rules
from seats cimport (
    Batch, Seat, load_lineage, load_position, store_drop, store_lineage, store_position,
)
from steps cimport ENDED, OPENED, Lineage, Play, Step, begin_play, show, step
from turn cimport POINTS, TURN_WORDS, where_lost
from watch cimport spend

cdef enum:
    PASS = -1  # in place of a column, for a game that does not drop

ctypedef struct Choices:  # the dealer's for each game in turn: its reveals, then its next disc
    uint8_t* numbers
    size_t used
    size_t room
    Py_ssize_t games  # how many are done


cdef inline void seat_game(
    Batch* batch, Py_ssize_t game, Plane seed, Position start, int disc
) noexcept nogil:
    cdef Seat* seat = &batch.seats[game]
    cdef Lineage lineage
    if batch.low_origins:
        begin_lineage(&lineage, &start)
        store_lineage(batch, game, &lineage)
    else:
        hide_start_numbers(&start.board[0], grays(&start.board[0]), mix(seed))
    start.disc = disc
    store_position(seat, &start)
    seat.seed = seed
    seat.score = seat.drops = seat.truncated = 0


cdef inline void drop_in_lanes(
    Batch* batch, const int64_t* columns, int64_t* points, const Rules* rules
) noexcept nogil:
    """Against the random dealer. Games with a rise due keep to a crowd of their own."""
    cdef Crowd[2] crowds
    cdef Crowd* crowd
    cdef Position position
    cdef Seat* seat
    cdef Plane* member
    cdef Plane cell
    cdef Py_ssize_t game
    crowds[0].size = crowds[1].size = 0
    for game in range(batch.size):
        if columns[game] == PASS:
            continue
        seat = &batch.seats[game]
        load_position(&position, seat)
        crowd = &crowds[rise_follows(&position) & 1]
        cell = landing_cell(&position, columns[game])
        member = join(crowd, &position, cell, mix(seat.seed), game)
        member[LANES * DROP_NUMBER] = seat.drops + 1
        member[LANES * ROW_NUMBER] = seat.level
        if crowd.size == CROWD:
            play_and_seat(crowd, batch, points, rules)
    play_and_seat(&crowds[0], batch, points, rules)
    play_and_seat(&crowds[1], batch, points, rules)


cdef inline void play_and_seat(
    Crowd* crowd, Batch* batch, int64_t* points, const Rules* rules
) noexcept nogil:
    cdef Plane[TURN_WORDS] turn
    cdef Position position
    cdef Plane* member
    cdef Seat* seat
    cdef int place
    play_turns(crowd, rules)
    for place in range(vectors_in(crowd)):
        deal_next(vector_at(crowd, place), rules)
    for place in range(crowd.size):
        member = member_at(crowd, place)
        seat = &batch.seats[member[LANES * INDEX]]
        read_turn(turn, member)
        load_position(&position, seat)
        end_drop(&position, turn, rules)
        store_drop(seat, &position, turn[POINTS], where_lost(&turn[0]) != 0, member[LANES * DISC])
        points[member[LANES * INDEX]] = turn[POINTS]
    crowd.size = 0


cdef inline int decide_drops(
    const Batch* batch, const int64_t* columns, Choices* choices, Dealer* dealer, const Rules* rules
) except -1 nogil:
    """Write down the dealer's choices while there is room. This can fail, so no game changes."""
    cdef Position position
    cdef Lineage lineage
    cdef Play play
    cdef Seat* seat
    cdef int disc
    while choices.games < batch.size and choices.used + MOST_WAVES < choices.room:
        if columns[choices.games] != PASS:
            spend(&dealer.watch, WORK_IN_A_DROP)
            seat = &batch.seats[choices.games]
            load_position(&position, seat)
            load_lineage(&lineage, batch, choices.games)
            disc = drop_and_deal(
                &play, &position, columns[choices.games], &lineage, dealer, mix(seat.seed), rules
            )
            memcpy(choices.numbers + choices.used, play.shown, play.reveals)
            choices.numbers[choices.used + play.reveals] = disc
            choices.used += play.reveals + 1
        choices.games += 1
    return 0


cdef inline void play_decided_drops(
    Batch* batch,
    const int64_t* columns,
    const uint8_t* choices,
    int64_t* points,
    const Rules* rules,
) noexcept nogil:
    cdef Position position
    cdef Lineage lineage
    cdef Play play
    cdef Step done
    cdef Py_ssize_t game
    for game in range(batch.size):
        if columns[game] == PASS:
            continue
        load_position(&position, &batch.seats[game])
        load_lineage(&lineage, batch, game)
        begin_play(&play, &position, columns[game], &lineage)
        done = step(&play, rules)
        while done != ENDED:
            if done == OPENED:
                show(&play, choices[play.reveals])
            done = step(&play, rules)
        end_drop(&position, play.turn, rules)
        points[game] = play.turn[POINTS]
        store_drop(
            &batch.seats[game], &position, points[game], where_lost(&play.turn[0]) != 0,
            choices[play.reveals],
        )
        store_lineage(batch, game, &lineage)
        choices += play.reveals + 1

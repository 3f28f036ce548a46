# One drop in each of many games.

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from bits cimport LANES, Lanes, Plane, in_every_lane
from board cimport BOARD_PLANES, grays
from dealer cimport Dealer
from fair cimport hide_start_numbers, play_fair_turn
from game cimport WORK_IN_A_DROP, begin_lineage, drop_and_deal
from luck cimport DEALT_DISC, fair_disc, mix, open_stream
from position cimport Position, end_drop, landing_cell, rise_follows
from rules cimport Rules
from seats cimport (
    Batch, Seat, load_lineage, load_position, store_drop, store_lineage, store_position,
)
from steps cimport ENDED, OPENED, Lineage, Play, Step, begin_play, show, step
from turn cimport POINTS, RISE_DUE, TURN_WORDS, begin_turn, where_lost
from watch cimport spend

cdef enum:
    CELL = TURN_WORDS
    DISC
    SEED
    DROP_NUMBER
    ROW_NUMBER
    LANE_WORDS

ctypedef struct Queue:  # games that wait for a vector to fill
    Plane words[LANE_WORDS][LANES]
    Py_ssize_t games[LANES]
    int size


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
    Batch* batch, const int64_t* columns, int64_t* points, Queue* queues, const Rules* rules
) noexcept nogil:
    """Against the random dealer. Games with a rise due go in the second of two zeroed queues."""
    cdef Position position
    cdef Queue* queue
    cdef Py_ssize_t game
    cdef int lane, plane
    for game in range(batch.size):
        load_position(&position, &batch.seats[game])
        if not position.disc:
            continue
        queue = &queues[rise_follows(&position) & 1]
        lane = queue.size
        for plane in range(BOARD_PLANES):
            queue.words[plane][lane] = position.board[plane]
        queue.words[RISE_DUE][lane] = rise_follows(&position)
        queue.words[CELL][lane] = landing_cell(&position, columns[game])
        queue.words[DISC][lane] = position.disc
        queue.words[SEED][lane] = batch.seats[game].seed
        queue.words[DROP_NUMBER][lane] = batch.seats[game].drops + 1
        queue.words[ROW_NUMBER][lane] = position.level
        queue.games[lane] = game
        queue.size += 1
        if queue.size == LANES:
            play_queue(queue, batch, points, rules)
    play_queue(&queues[0], batch, points, rules)
    play_queue(&queues[1], batch, points, rules)


cdef inline void play_queue(
    Queue* queue, Batch* batch, int64_t* points, const Rules* rules
) noexcept nogil:
    """Spare lanes play an old turn again, or one on an empty board, and are not read."""
    cdef Lanes* words = <Lanes*>queue.words
    cdef Lanes[TURN_WORDS] turn
    cdef Lanes key = mix(words[SEED]), n = words[DROP_NUMBER]
    cdef int lane, word
    for word in range(BOARD_PLANES):
        turn[word] = words[word]
    begin_turn(&turn[0], words[RISE_DUE])
    play_fair_turn(&turn[0], words[CELL], words[DISC], key, n, words[ROW_NUMBER], rules)

    cdef Plane[TURN_WORDS][LANES] turns
    cdef Plane[LANES] next_discs
    cdef Lanes stream = open_stream(key, n + in_every_lane(1), DEALT_DISC)
    (<Lanes*>next_discs)[0] = fair_disc(&stream, rules)
    for word in range(TURN_WORDS):
        (<Lanes*>turns)[word] = turn[word]

    cdef Plane[TURN_WORDS] own
    cdef Position position
    cdef Seat* seat
    for lane in range(queue.size):
        for word in range(TURN_WORDS):
            own[word] = turns[word][lane]
        seat = &batch.seats[queue.games[lane]]
        load_position(&position, seat)
        end_drop(&position, own, rules)
        store_drop(seat, &position, own[POINTS], where_lost(&own[0]) != 0, next_discs[lane])
        points[queue.games[lane]] = own[POINTS]
    queue.size = 0


cdef inline int decide_drops(
    const Batch* batch, const int64_t* columns, uint8_t* choices, Dealer* dealer, const Rules* rules
) except -1 nogil:
    """Write down each game's reveals and next disc. This can fail, so it changes no game."""
    cdef Position position
    cdef Lineage lineage
    cdef Play play
    cdef Py_ssize_t game
    cdef int disc
    for game in range(batch.size):
        load_position(&position, &batch.seats[game])
        if not position.disc:
            continue
        spend(&dealer.watch, WORK_IN_A_DROP)
        load_lineage(&lineage, batch, game)
        disc = drop_and_deal(
            &play, &position, columns[game], &lineage, dealer, mix(batch.seats[game].seed), rules
        )
        memcpy(choices, play.shown, play.reveals)
        choices[play.reveals] = disc
        choices += play.reveals + 1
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
        load_position(&position, &batch.seats[game])
        if not position.disc:
            continue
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

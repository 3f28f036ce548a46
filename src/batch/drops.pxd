# One drop in each of many games.

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from batch.lanes cimport (
    DISC, DROP_NUMBER, INDEX, LANE_GAMES, ROW_NUMBER, LaneGames, add_game, deal_next, game_at,
    play_turns, read_turn, vector_at, vectors_in,
)
from batch.storage cimport (
    Batch, StoredGame, load_lineage, load_position, store_drop, store_lineage, store_position,
)
from movers.budget cimport spend
from movers.dealer cimport Dealer
from movers.game cimport WORK_IN_A_DROP, begin_lineage, drop_and_deal
from rules.bits cimport LANES, Plane
from rules.board cimport grays
from rules.fair cimport hide_start_numbers
from rules.luck cimport mix
from rules.position cimport Position, end_drop, landing_cell, rise_follows
from rules.rules cimport MOST_WAVES, Rules
from rules.steps cimport Lineage, Play, begin_play, play_on
from rules.turn cimport POINTS, TURN_WORDS, where_lost

cdef enum:
    PASS = -1  # in place of a column, for a game that does not drop

ctypedef struct Choices:  # the dealer's for each game in turn: its reveals, then its next disc
    uint8_t* numbers
    size_t used
    size_t room
    Py_ssize_t games  # how many are done


cdef inline void begin_game(
    Batch* batch, Py_ssize_t game, Plane seed, Position start, int disc
) noexcept nogil:
    cdef StoredGame* stored = &batch.games[game]
    cdef Lineage lineage
    if batch.low_origins:
        begin_lineage(&lineage, &start)
        store_lineage(batch, game, &lineage)
    else:
        hide_start_numbers(&start.board[0], grays(&start.board[0]), mix(seed))
    start.disc = disc
    store_position(stored, &start)
    stored.seed = seed
    stored.score = stored.drops = stored.truncated = 0


cdef inline void drop_in_lanes(
    Batch* batch, const int64_t* columns, int64_t* points, const Rules* rules
) noexcept nogil:
    """Against the random dealer. Games with a rise due keep to a lanes of their own."""
    cdef LaneGames[2] by_rise
    cdef LaneGames* lanes
    cdef Position position
    cdef StoredGame* stored
    cdef Plane* words
    cdef Plane cell
    cdef Py_ssize_t game
    by_rise[0].size = by_rise[1].size = 0
    for game in range(batch.size):
        if columns[game] == PASS:
            continue
        stored = &batch.games[game]
        load_position(&position, stored)
        lanes = &by_rise[rise_follows(&position) & 1]
        cell = landing_cell(&position, columns[game])
        words = add_game(lanes, &position, cell, mix(stored.seed), game)
        words[LANES * DROP_NUMBER] = stored.drops + 1
        words[LANES * ROW_NUMBER] = stored.level
        if lanes.size == LANE_GAMES:
            play_and_store(lanes, batch, points, rules)
    play_and_store(&by_rise[0], batch, points, rules)
    play_and_store(&by_rise[1], batch, points, rules)


cdef inline void play_and_store(
    LaneGames* lanes, Batch* batch, int64_t* points, const Rules* rules
) noexcept nogil:
    cdef Plane[TURN_WORDS] turn
    cdef Position position
    cdef Plane* words
    cdef StoredGame* stored
    cdef int place
    play_turns(lanes, rules)
    for place in range(vectors_in(lanes)):
        deal_next(vector_at(lanes, place), rules)
    for place in range(lanes.size):
        words = game_at(lanes, place)
        stored = &batch.games[words[LANES * INDEX]]
        read_turn(turn, words)
        load_position(&position, stored)
        end_drop(&position, turn, rules)
        store_drop(stored, &position, turn[POINTS], where_lost(&turn[0]) != 0, words[LANES * DISC])
        points[words[LANES * INDEX]] = turn[POINTS]
    lanes.size = 0


cdef inline int decide_drops(
    const Batch* batch, const int64_t* columns, Choices* choices, Dealer* dealer, const Rules* rules
) except -1 nogil:
    """Write down the dealer's choices while there is room. This can fail, so no game changes."""
    cdef Position position
    cdef Lineage lineage
    cdef Play play
    cdef StoredGame* stored
    cdef int disc
    while choices.games < batch.size and choices.used + MOST_WAVES < choices.room:
        if columns[choices.games] != PASS:
            spend(&dealer.budget, WORK_IN_A_DROP)
            stored = &batch.games[choices.games]
            load_position(&position, stored)
            load_lineage(&lineage, batch, choices.games)
            disc = drop_and_deal(
                &play, &position, columns[choices.games], &lineage, dealer, mix(stored.seed), rules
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
    cdef Py_ssize_t game
    for game in range(batch.size):
        if columns[game] == PASS:
            continue
        load_position(&position, &batch.games[game])
        load_lineage(&lineage, batch, game)
        begin_play(&play, &position, columns[game], &lineage)
        play.foretold, play.foretold_count = choices, MOST_WAVES
        play_on(&play, rules)
        end_drop(&position, play.turn, rules)
        points[game] = play.turn[POINTS]
        store_drop(
            &batch.games[game], &position, points[game], where_lost(&play.turn[0]) != 0,
            choices[play.reveals],
        )
        store_lineage(batch, game, &lineage)
        choices += play.reveals + 1

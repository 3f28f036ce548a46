# One turn in each of many games whose grays carry their numbers, a game in each lane.
#
# Most turns pop nothing, and a few go on for many waves. So each wave is played only for a list of
# the games that have one, and no lane waits for another's chain.
#
# The games are stored a vector at a time. `game_at` points to one game's first word, and its word w
# is then at [LANES * w].

from rules.bits cimport (
    LANES, ONE, SIZE, Lanes, Plane, Word, any_set, in_every_lane, lanes_gather, lanes_scatter,
)
from rules.board cimport BOARD_PLANES, SOLID
from rules.fair cimport hide_number
from rules.luck cimport DEALT_DISC, DEALT_GRAY, RISEN_GRAY, fair_disc, open_stream
from rules.position cimport Position, rise_follows
from rules.rules cimport Rules
from rules.turn cimport RISE_DUE, TURN_WORDS, begin_turn, burst, land, rise
from rules.waves cimport fall, matches

cdef enum:
    LANE_GAMES = 128  # as many as fit the first-level cache

cdef enum:
    POPPED = TURN_WORDS  # by the coming wave
    CELL                 # where the disc lands
    DISC
    KEY
    DROP_NUMBER
    ROW_NUMBER           # of the next row to rise
    INDEX                # the game's number, for whoever added it
    GAME_WORDS

ctypedef struct LaneGames:
    Word words[LANE_GAMES * GAME_WORDS]
    int size


cdef inline int vectors_in(const LaneGames* lanes) noexcept nogil:
    return (lanes.size + LANES - 1) // LANES


cdef inline Lanes* vector_at(LaneGames* lanes, unsigned int place) noexcept nogil:
    return <Lanes*>lanes.words + GAME_WORDS * place


cdef inline Word* game_at(LaneGames* lanes, unsigned int place) noexcept nogil:
    cdef unsigned int width = LANES
    return <Word*>vector_at(lanes, place // width) + place % width


cdef inline Word* add_game(
    LaneGames* lanes, const Position* position, Plane cell, Word key, Word index
) noexcept nogil:
    """Add a game, at its first drop unless the caller sets the numbers in the words returned."""
    cdef Word* words = game_at(lanes, lanes.size)
    cdef int plane
    lanes.size += 1
    for plane in range(BOARD_PLANES):
        words[LANES * plane] = position.board[plane]
    words[LANES * RISE_DUE] = rise_follows(position)
    words[LANES * CELL] = cell
    words[LANES * DISC] = position.disc
    words[LANES * KEY] = key
    words[LANES * DROP_NUMBER] = words[LANES * ROW_NUMBER] = 1
    words[LANES * INDEX] = index
    return words


cdef inline void read_turn(Plane* turn, const Word* words) noexcept nogil:
    cdef int word
    for word in range(TURN_WORDS):
        turn[word] = words[LANES * word]


cdef inline void deal_next(Lanes* games, const Rules* rules) noexcept nogil:
    games[DROP_NUMBER] += ONE
    cdef Lanes stream = open_stream(games[KEY], games[DROP_NUMBER], DEALT_DISC)
    games[DISC] = fair_disc(&stream, rules)


cdef inline void clear_spare_lanes(LaneGames* lanes) noexcept nogil:
    cdef int place, word
    for place in range(lanes.size, LANES * vectors_in(lanes)):
        for word in range(GAME_WORDS):
            game_at(lanes, place)[LANES * word] = 0


cdef inline void play_turns(LaneGames* lanes, const Rules* rules) noexcept nogil:
    """Play each game's turn, from the landing on."""
    cdef Lanes* games
    cdef Lanes gray, rose, due = in_every_lane(0)
    cdef int place, column
    clear_spare_lanes(lanes)
    for place in range(vectors_in(lanes)):
        games = vector_at(lanes, place)
        begin_turn(games, games[RISE_DUE])
        land(games, games[CELL], games[DISC])
        if rules.gray_odds:
            gray = games[CELL] & games[SOLID]
            hide_number(games, gray, games[KEY], games[DROP_NUMBER], DEALT_GRAY)
        games[POPPED] = matches(games)
        due |= games[RISE_DUE]
    settle_lanes(lanes, rules)
    if not any_set(due):
        return
    for place in range(vectors_in(lanes)):
        games = vector_at(lanes, place)
        rose = rise(games, rules)
        for column in range(SIZE):
            hide_number(
                games, rose & (ONE << (8 * column)),
                games[KEY], games[ROW_NUMBER], RISEN_GRAY + column
            )
        games[POPPED] = matches(games)
    settle_lanes(lanes, rules)


cdef inline void settle_lanes(LaneGames* lanes, const Rules* rules) noexcept nogil:
    cdef Word* popping[LANE_GAMES + LANES]
    cdef int place, size = lanes.size, kept = 0
    for place in range(size):
        popping[kept] = game_at(lanes, place)
        kept += popping[kept][LANES * POPPED] != 0
    while kept:
        size, kept = kept, 0
        for place in range(LANES):  # spare lanes repeat the last game, with the same result
            popping[size + place] = popping[size - 1]
        for place in range((size + LANES - 1) // LANES):
            burst_in_lanes(&popping[LANES * place], rules)
        for place in range(size):
            popping[kept] = popping[place]
            kept += popping[place][LANES * POPPED] != 0


cdef inline void burst_in_lanes(Word** games, const Rules* rules) noexcept nogil:
    cdef Lanes[TURN_WORDS] turn
    cdef Lanes popped = lanes_gather(games, LANES * POPPED)
    cdef int word
    for word in range(RISE_DUE):
        turn[word] = lanes_gather(games, LANES * word)
    burst(&turn[0], popped, rules)
    fall(&turn[0], popped)
    for word in range(RISE_DUE):
        lanes_scatter(games, LANES * word, turn[word])
    lanes_scatter(games, LANES * POPPED, matches(&turn[0]))

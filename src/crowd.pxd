# One turn in each of a crowd of games against the random dealer, a game in each lane.
#
# Most turns pop nothing, and a few go on for many waves. So each wave is played only for a list of
# the games that have one, and no lane waits for another's chain.
#
# The crowd is stored a vector at a time. A member is a pointer to one game's first word, and its
# word w is at member[LANES * w].

from bits cimport (
    LANES, ONE, SIZE, Lanes, Plane, any_set, in_every_lane, lanes_gather, lanes_scatter,
)
from board cimport BOARD_PLANES, SOLID
from fair cimport hide_number
from luck cimport DEALT_DISC, DEALT_GRAY, RISEN_GRAY, fair_disc, open_stream
from position cimport Position, rise_follows
from rules cimport Rules
from turn cimport RISE_DUE, TURN_WORDS, begin_turn, burst, land, rise
from waves cimport fall, matches

cdef enum:
    CROWD = 128  # games, which fit the first-level cache

cdef enum:
    POPPED = TURN_WORDS  # by the coming wave
    CELL                 # where the disc lands
    DISC
    KEY
    DROP_NUMBER
    ROW_NUMBER           # of the next row to rise
    INDEX                # the game's number, for whoever gathered the crowd
    MEMBER_WORDS

ctypedef struct Crowd:
    Plane words[CROWD * MEMBER_WORDS]
    int size


cdef inline int vectors_in(const Crowd* crowd) noexcept nogil:
    return (crowd.size + LANES - 1) // LANES


cdef inline Lanes* vector_at(Crowd* crowd, unsigned int place) noexcept nogil:
    return <Lanes*>crowd.words + MEMBER_WORDS * place


cdef inline Plane* member_at(Crowd* crowd, unsigned int place) noexcept nogil:
    cdef unsigned int lanes = LANES
    return <Plane*>vector_at(crowd, place // lanes) + place % lanes


cdef inline Plane* join(
    Crowd* crowd, const Position* position, Plane cell, Plane key, Plane index
) noexcept nogil:
    """Add a game, at its first drop unless the caller sets the numbers in the member returned."""
    cdef Plane* member = member_at(crowd, crowd.size)
    cdef int plane
    crowd.size += 1
    for plane in range(BOARD_PLANES):
        member[LANES * plane] = position.board[plane]
    member[LANES * RISE_DUE] = rise_follows(position)
    member[LANES * CELL] = cell
    member[LANES * DISC] = position.disc
    member[LANES * KEY] = key
    member[LANES * DROP_NUMBER] = member[LANES * ROW_NUMBER] = 1
    member[LANES * INDEX] = index
    return member


cdef inline void read_turn(Plane* turn, const Plane* member) noexcept nogil:
    cdef int word
    for word in range(TURN_WORDS):
        turn[word] = member[LANES * word]


cdef inline void deal_next(Lanes* games, const Rules* rules) noexcept nogil:
    games[DROP_NUMBER] += ONE
    cdef Lanes stream = open_stream(games[KEY], games[DROP_NUMBER], DEALT_DISC)
    games[DISC] = fair_disc(&stream, rules)


cdef inline void play_turns(Crowd* crowd, const Rules* rules) noexcept nogil:
    """Play each member's turn, from the landing on."""
    cdef Lanes* games
    cdef Lanes gray, rose, due = in_every_lane(0)
    cdef int place, word, column
    for place in range(crowd.size, LANES * vectors_in(crowd)):  # the spare lanes
        for word in range(MEMBER_WORDS):
            member_at(crowd, place)[LANES * word] = 0
    for place in range(vectors_in(crowd)):
        games = vector_at(crowd, place)
        begin_turn(games, games[RISE_DUE])
        land(games, games[CELL], games[DISC])
        if rules.gray_odds:
            gray = games[CELL] & games[SOLID]
            hide_number(games, gray, games[KEY], games[DROP_NUMBER], DEALT_GRAY)
        games[POPPED] = matches(games)
        due |= games[RISE_DUE]
    play_waves(crowd, rules)
    if not any_set(due):
        return
    for place in range(vectors_in(crowd)):
        games = vector_at(crowd, place)
        rose = rise(games, rules)
        for column in range(SIZE):
            hide_number(
                games, rose & ONE << 8 * column, games[KEY], games[ROW_NUMBER], RISEN_GRAY + column
            )
        games[POPPED] = matches(games)
    play_waves(crowd, rules)


cdef inline void play_waves(Crowd* crowd, const Rules* rules) noexcept nogil:
    cdef Plane* popping[CROWD + LANES]
    cdef int place, size = crowd.size, kept = 0
    for place in range(size):
        popping[kept] = member_at(crowd, place)
        kept += popping[kept][LANES * POPPED] != 0
    while kept:
        size, kept = kept, 0
        for place in range(LANES):  # spare lanes repeat the last game, with the same result
            popping[size + place] = popping[size - 1]
        for place in range((size + LANES - 1) // LANES):
            play_wave(&popping[LANES * place], rules)
        for place in range(size):
            popping[kept] = popping[place]
            kept += popping[place][LANES * POPPED] != 0


cdef inline void play_wave(Plane** members, const Rules* rules) noexcept nogil:
    cdef Lanes[TURN_WORDS] turn
    cdef Lanes popped = lanes_gather(members, LANES * POPPED)
    cdef int word
    for word in range(RISE_DUE):
        turn[word] = lanes_gather(members, LANES * word)
    burst(&turn[0], popped, rules)
    fall(&turn[0], popped)
    for word in range(RISE_DUE):
        lanes_scatter(members, LANES * word, turn[word])
    lanes_scatter(members, LANES * POPPED, matches(&turn[0]))

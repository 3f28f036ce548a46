# Random play against the random dealer, a game in each lane.
#
# A crowd of games starts together and drops in step, so all of them rise on the same drop and share
# one count of drops and levels. A game that ends gives its place to the last one.

from bits cimport LANES, Lanes, Plane, any_set, in_every_lane
from board cimport BOARD_PLANES, grays
from fair cimport hide_start_numbers, play_fair_turn
from game cimport Results
from luck cimport DEALT_DISC, fair_disc, mix, open_stream, player_seed
from players cimport random_landing
from position cimport Position, count_drop, rise_follows
from rules cimport Rules
from turn cimport POINTS, RISE_DUE, TURN_WORDS, begin_turn, where_lost
from watch cimport Watch, spend

cdef enum:
    CROWD = 256  # games; all their words fit the first-level cache

cdef enum:
    SCORE = BOARD_PLANES
    KEY
    PLAYER_KEY
    INDEX  # in the results
    GAME_WORDS

ctypedef struct Crowd:
    Plane words[GAME_WORDS][CROWD]
    Plane lost[CROWD]     # masks, from the latest drop
    Plane blocked[CROWD]
    int size


cdef inline Lanes* lanes_of(Crowd* crowd, int word) noexcept nogil:
    return <Lanes*>crowd.words[word]


cdef inline int vectors_in(const Crowd* crowd) noexcept nogil:
    return (crowd.size + LANES - 1) // LANES


cdef inline void gather_crowd(
    Crowd* crowd, Plane first_seed, Py_ssize_t first, int size, Position* start
) noexcept nogil:
    cdef Lanes[BOARD_PLANES] board
    cdef Lanes key
    cdef int game, vector, plane
    crowd.size = size
    for game in range(CROWD):
        crowd.words[INDEX][game] = first + game
    for vector in range(vectors_in(crowd)):
        key = mix(lanes_of(crowd, INDEX)[vector] + first_seed)
        for plane in range(BOARD_PLANES):
            board[plane] = in_every_lane(start.board[plane])
        hide_start_numbers(&board[0], grays(&start.board[0]), key)
        for plane in range(BOARD_PLANES):
            lanes_of(crowd, plane)[vector] = board[plane]
        lanes_of(crowd, SCORE)[vector] = in_every_lane(0)
        lanes_of(crowd, KEY)[vector] = key
        lanes_of(crowd, PLAYER_KEY)[vector] = mix(player_seed(key))


cdef inline bint drop_in_crowd(
    Crowd* crowd, const Position* clock, int drop_number, int row_number, const Rules* rules
) noexcept nogil:
    """Play a turn in every game, and say whether any may have ended."""
    cdef Lanes[TURN_WORDS] turn
    cdef Lanes n = in_every_lane(drop_number), lost = in_every_lane(0), key, stream, cell, disc
    cdef int vector, plane
    for vector in range(vectors_in(crowd)):
        for plane in range(BOARD_PLANES):
            turn[plane] = lanes_of(crowd, plane)[vector]
        key = lanes_of(crowd, KEY)[vector]
        stream = open_stream(key, n, DEALT_DISC)
        disc = in_every_lane(clock.disc) if clock.disc else fair_disc(&stream, rules)
        cell = random_landing(&turn[0], lanes_of(crowd, PLAYER_KEY)[vector], n)
        begin_turn(&turn[0], in_every_lane(rise_follows(clock)))
        play_fair_turn(&turn[0], cell, disc, key, n, in_every_lane(row_number), rules)
        for plane in range(BOARD_PLANES):
            lanes_of(crowd, plane)[vector] = turn[plane]
        lanes_of(crowd, SCORE)[vector] += turn[POINTS]
        (<Lanes*>crowd.blocked)[vector] = turn[RISE_DUE]
        (<Lanes*>crowd.lost)[vector] = where_lost(&turn[0])
        lost |= where_lost(&turn[0])
    return any_set(lost)


cdef inline void retire(
    Crowd* crowd, int game, int level, int drops, Results results
) noexcept nogil:
    cdef Plane index = crowd.words[INDEX][game]
    cdef int word
    results.levels[index] = level - (crowd.blocked[game] != 0)
    results.scores[index] = crowd.words[SCORE][game]
    results.drops[index] = drops
    results.truncated[index] = not crowd.lost[game]
    crowd.size -= 1
    for word in range(GAME_WORDS):
        crowd.words[word][game] = crowd.words[word][crowd.size]


cdef inline int play_crowd(
    Results results,
    Py_ssize_t first,
    int size,
    Plane first_seed,
    Position start,
    int max_drops,
    const Rules* rules,
    Watch* watch,
) except -1 nogil:
    """Play `size` games, CROWD at most, from the one with index `first`."""
    cdef Crowd crowd
    cdef Position clock = start  # all but the board, for a game that is not blocked
    cdef int drops = 0, game
    cdef bint any_lost
    gather_crowd(&crowd, first_seed, first, size, &start)
    while crowd.size:
        spend(watch, crowd.size)
        drops += 1
        any_lost = drop_in_crowd(&crowd, &clock, drops, clock.level - start.level + 1, rules)
        count_drop(&clock, rise_follows(&clock) != 0, rules)
        if any_lost or drops == max_drops:
            for game in range(crowd.size - 1, -1, -1):
                if crowd.lost[game] or drops == max_drops:
                    retire(&crowd, game, clock.level, drops, results)
    return 0

# What each column might lead to, with made-up numbers under the grays.

from libc.stdint cimport int64_t, uint8_t

from batch.lanes cimport LaneGames, add_game, game_at, play_turns, read_turn
from rules.bits cimport CELLS, SIZE, Plane
from rules.board cimport FOURS, grays, write_digits
from rules.fair cimport hide_start_numbers
from rules.position cimport Position, end_drop, landing_cell
from rules.rules cimport Rules
from rules.turn cimport POINTS, TURN_WORDS, where_lost

ctypedef struct Afterstates:  # arrays with an entry for each column of each game
    uint8_t* boards
    int64_t* points
    int64_t* drops_left
    uint8_t* over


cdef inline void sample_afterstates(
    Afterstates out, Py_ssize_t game, Position position, Plane key, const Rules* rules
) noexcept nogil:
    """Try every column with the luck of `key`. One that cannot be played changes nothing."""
    cdef Plane gray_cells = grays(&position.board[0])
    cdef int word, column
    for word in range(FOURS + 1):
        position.board[word] &= ~gray_cells
    hide_start_numbers(&position.board[0], gray_cells, key)

    cdef LaneGames lanes
    lanes.size = 0
    for column in range(SIZE):
        add_game(&lanes, &position, landing_cell(&position, column), key, column)
    play_turns(&lanes, rules)

    cdef Plane[TURN_WORDS] turn
    cdef Position after
    cdef Py_ssize_t entry
    cdef bint playable
    for column in range(SIZE):
        read_turn(turn, game_at(&lanes, column))
        after, entry = position, SIZE * game + column
        playable = position.disc != 0 and landing_cell(&position, column) != 0
        if playable:
            end_drop(&after, turn, rules)
        write_digits(after.board, out.boards + CELLS * entry, 0)
        out.points[entry] = turn[POINTS] if playable else 0
        out.drops_left[entry] = after.drops_left
        out.over[entry] = not playable or where_lost(&turn[0]) != 0

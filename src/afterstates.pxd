# What each column might lead to, with made-up numbers under the grays.

from libc.stdint cimport int64_t, uint8_t

from bits cimport CELLS, LANES, SIZE, Lanes, Plane, in_every_lane
from board cimport BOARD_PLANES, FOURS, grays, write_digits
from fair cimport hide_start_numbers, play_fair_turn
from players cimport SLOTS
from position cimport Position, end_drop, landing_cell, rise_follows
from rules cimport Rules
from turn cimport POINTS, TURN_WORDS, begin_turn, where_lost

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
    cdef int word, column, vector
    for word in range(FOURS + 1):
        position.board[word] &= ~gray_cells
    hide_start_numbers(&position.board[0], gray_cells, key)

    cdef Plane[SLOTS] cells
    cdef Plane[TURN_WORDS][SLOTS] turns
    cdef Lanes[TURN_WORDS] turn
    cdef Lanes first = in_every_lane(1)
    for column in range(SLOTS):
        cells[column] = landing_cell(&position, column) if position.disc else 0
    for vector in range(SLOTS // LANES):
        for word in range(BOARD_PLANES):
            turn[word] = in_every_lane(position.board[word])
        begin_turn(&turn[0], in_every_lane(rise_follows(&position)))
        play_fair_turn(
            &turn[0], (<Lanes*>cells)[vector], in_every_lane(position.disc), in_every_lane(key),
            first, first, rules,
        )
        for word in range(TURN_WORDS):
            (<Lanes*>turns[word])[vector] = turn[word]

    cdef Plane[TURN_WORDS] own
    cdef Position after
    cdef Py_ssize_t entry
    for column in range(SIZE):
        for word in range(TURN_WORDS):
            own[word] = turns[word][column]
        after, entry = position, SIZE * game + column
        if cells[column]:
            end_drop(&after, own, rules)
        write_digits(after.board, out.boards + CELLS * entry, 0)
        out.points[entry] = own[POINTS] if cells[column] else 0
        out.drops_left[entry] = after.drops_left
        out.over[entry] = not cells[column] or where_lost(&own[0]) != 0

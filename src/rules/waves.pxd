# One wave: which discs pop, what they do to the grays, and how the rest fall.

from rules.bits cimport (
    ABOVE_BOARD, ALL_CELLS, BOTTOM_ROW, Lanes, any_set, as_lanes, plane_t, where_odd,
)
from rules.board cimport (
    BOARD_PLANES, CRACKED, FILLED, FOURS, ONES, SOLID, TWOS, grays, measure_heights, measure_runs,
)


cdef inline plane_t matches(plane_t* board) noexcept nogil:
    """The discs that pop now."""
    cdef plane_t[3] run, height
    measure_runs(board[FILLED], run)
    measure_heights(board[FILLED], height)
    return matches_given(board, run, height)


cdef inline plane_t matches_given(plane_t* board, plane_t* run, plane_t* height) noexcept nogil:
    cdef plane_t fits_neither = differs(board, run) & differs(board, height)
    return board[FILLED] & ~(grays(board) | fits_neither)


cdef inline Lanes would_match(Lanes numbers, plane_t* run, plane_t* height) noexcept nogil:
    """In each lane, the cells where a disc of that lane's number would pop."""
    cdef Lanes[3] spelt, runs, heights
    cdef int plane
    for plane in range(3):
        spelt[plane] = where_odd(numbers >> plane)
        runs[plane], heights[plane] = as_lanes(run[plane]), as_lanes(height[plane])
    return ~(differs(&spelt[0], &runs[0]) & differs(&spelt[0], &heights[0]))


cdef inline plane_t differs(plane_t* a, plane_t* b) noexcept nogil:
    return (a[ONES] ^ b[ONES]) | (a[TWOS] ^ b[TWOS]) | (a[FOURS] ^ b[FOURS])


cdef inline plane_t hit_neighbours(plane_t* board, plane_t popped) noexcept nogil:
    """Crack and open the grays around the popped discs, and return those that opened."""
    cdef plane_t up = popped << 1, down = popped >> 1, left = popped >> 8, right = popped << 8
    cdef plane_t once = up | down | left | right
    cdef plane_t twice = (up & down) | (left & right) | ((up | down) & (left | right))
    cdef plane_t opened = (board[CRACKED] & once) | (board[SOLID] & twice)
    board[CRACKED] = (board[CRACKED] | (board[SOLID] & once)) & ~opened
    board[SOLID] &= ~once
    return opened


cdef inline void fall(plane_t* board, plane_t popped) noexcept nogil:
    """Take the popped discs out, the lowest of every column at a time.

    Most waves need one round, which is as quick as PEXT and works in lanes and on any CPU.
    """
    cdef plane_t staying
    cdef int plane
    while True:
        staying = below_lowest(popped)
        for plane in range(BOARD_PLANES):
            board[plane] = close_gap(board[plane], staying)
        popped = close_gap(popped, staying)
        if not any_set(popped):
            return


cdef inline plane_t below_lowest(plane_t popped) noexcept nogil:
    """In each column, the cells below its lowest popped disc, or all if it has none."""
    cdef plane_t holes = popped | ABOVE_BOARD
    return (holes - BOTTOM_ROW) & ~holes


cdef inline plane_t close_gap(plane_t plane, plane_t staying) noexcept nogil:
    """Move all that is above the `staying` cells down a row."""
    return (plane & staying) | ((plane >> 1) & ALL_CELLS & ~staying)

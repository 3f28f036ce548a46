# One wave: which discs pop, what they do to the grays, and how the rest fall.

from rules.bits cimport ABOVE_BOARD, ALL_CELLS, BOTTOM_ROW, any_set, plane_t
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
    cdef plane_t holes, staying, falling
    cdef int plane
    while True:
        holes = popped | ABOVE_BOARD
        staying = (holes - BOTTOM_ROW) & ~holes  # below each column's lowest hole
        falling = ALL_CELLS & ~staying
        for plane in range(BOARD_PLANES):
            board[plane] = (board[plane] & staying) | ((board[plane] >> 1) & falling)
        popped = (popped >> 1) & falling
        if not any_set(popped):
            return

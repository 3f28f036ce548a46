# The random dealer's hidden numbers.
#
# That dealer's numbers do not depend on the play, so each gray gets its own when it appears and
# carries it. No turn has to stop and ask.

from rules.bits cimport Plane, lowest_cell, plane_t, spread
from rules.board cimport write_number
from rules.luck cimport START_GRAY, fair_number, open_stream
from rules.origins cimport reading_index


cdef inline void hide_number(
    plane_t* board, plane_t cell, plane_t key, plane_t n, int slot
) noexcept nogil:
    cdef plane_t stream = open_stream(key, n, slot)
    write_number(board, cell, fair_number(&stream))


cdef inline void hide_start_numbers(plane_t* board, Plane gray_cells, plane_t key) noexcept nogil:
    cdef Plane cell
    while gray_cells:
        cell = lowest_cell(gray_cells)
        hide_number(board, spread(key, cell), key, spread(key, reading_index(cell)), START_GRAY)
        gray_cells ^= cell

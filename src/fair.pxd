# Games against the random dealer, which run in lanes.
#
# That dealer's numbers do not depend on the play, so each gray gets its own when it appears and
# carries it. No turn has to stop and ask.

from bits cimport ONE, SIZE, Plane, any_set, lowest_cell, plane_t, spread
from board cimport SOLID, write_number
from luck cimport DEALT_GRAY, RISEN_GRAY, START_GRAY, fair_number, open_stream
from origins cimport reading_index
from rules cimport Rules
from turn cimport RISE_DUE, land, rise, settle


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


cdef inline plane_t play_fair_turn(
    plane_t* turn,
    plane_t cell,
    plane_t disc,
    plane_t key,
    plane_t drop_number,
    plane_t row_number,
    const Rules* rules,
) noexcept nogil:
    """Play a turn that has begun, from its landing on. Returns where a row rose."""
    cdef plane_t rose = turn[RISE_DUE]
    cdef int column
    land(turn, cell, disc)
    if rules.gray_odds:
        hide_number(turn, cell & turn[SOLID], key, drop_number, DEALT_GRAY)
    settle(turn, rules)
    if any_set(rose):
        rose = rise(turn, rules)
        for column in range(SIZE):
            hide_number(turn, rose & ONE << 8 * column, key, row_number, RISEN_GRAY + column)
        settle(turn, rules)
    return rose

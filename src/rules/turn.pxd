# A turn: the landing, the points, the rise, the ending, and what it is all worth.
#
# A turn in progress is a board followed by three more words.

from libc.stdint cimport int64_t

from rules.bits cimport (
    ALL_CELLS, BOTTOM_ROW, ONE, Plane, Word, any_set, blend, count, lookup, plane_t, product,
    spread, where_odd, where_zero,
)
from rules.board cimport (
    BOARD_PLANES, FILLED, FOURS, ONES, SOLID, burden, full_columns, write_number,
)
from rules.rules cimport Rules
from rules.waves cimport fall, hit_neighbours, matches

cdef enum:
    POINTS = BOARD_PLANES
    WAVES
    RISE_DUE  # a mask; still set at the end of the turn if a full column blocked the rise
    TURN_WORDS

cdef enum:
    LOST = -1_000_000_000
    BURDEN_WEIGHT = 100


cdef inline void begin_turn(plane_t* turn, plane_t rise_due) noexcept nogil:
    """Make a turn of the board that `turn` starts with."""
    turn[POINTS] = turn[WAVES] = spread(rise_due, 0)
    turn[RISE_DUE] = rise_due


cdef inline void copy_turn(plane_t* copy, plane_t* turn) noexcept nogil:
    cdef int word
    for word in range(TURN_WORDS):
        copy[word] = turn[word]


cdef inline void land(plane_t* turn, plane_t cell, plane_t disc) noexcept nogil:
    turn[FILLED] |= cell
    turn[SOLID] |= cell & where_odd(disc >> 3)
    write_number(turn, cell, disc)


cdef inline plane_t burst(plane_t* turn, plane_t popped, const Rules* rules) noexcept nogil:
    """Play a wave up to its fall, and return the grays that opened."""
    cdef plane_t popping = ~where_zero(popped)
    cdef plane_t clearing = popping & where_zero(turn[FILLED] ^ popped)
    turn[WAVES] += popping & ONE
    turn[POINTS] += product(count(popped), lookup(rules.wave_points, turn[WAVES]))
    turn[POINTS] += clearing & rules.clear_bonus
    return hit_neighbours(turn, popped)


cdef inline void settle(plane_t* turn, const Rules* rules) noexcept nogil:
    """Play waves until nothing matches. Grays open into the numbers they carry, or blanks."""
    cdef plane_t popped = matches(turn)
    while any_set(popped):
        burst(turn, popped, rules)
        fall(turn, popped)
        popped = matches(turn)


cdef inline plane_t rise(plane_t* turn, const Rules* rules) noexcept nogil:
    """Raise a row of solid grays where one is due and has room, and return that mask."""
    cdef plane_t rising = turn[RISE_DUE] & where_zero(full_columns(turn))
    cdef int plane
    for plane in range(BOARD_PLANES):
        turn[plane] += turn[plane] & rising  # doubling a plane moves it up
    turn[FILLED] |= rising & BOTTOM_ROW
    turn[SOLID] |= rising & BOTTOM_ROW
    turn[POINTS] += rising & rules.level_bonus
    turn[RISE_DUE] &= ~rising
    return rising


cdef inline void finish_turn_with(
    plane_t* turn, const Plane* row_numbers, const Rules* rules
) noexcept nogil:
    """Play all that follows the landing, asking nobody.

    A new row's grays carry the numbers that three planes spell in their bottom row, or with NULL
    none.
    """
    cdef plane_t new_row
    cdef int plane
    settle(turn, rules)
    if not any_set(turn[RISE_DUE]):
        return
    new_row = rise(turn, rules) & BOTTOM_ROW
    if not any_set(new_row):
        return
    if row_numbers != NULL:
        for plane in range(ONES, FOURS + 1):
            turn[plane] |= new_row & row_numbers[plane]
    settle(turn, rules)


cdef inline void finish_turn(plane_t* turn, const Rules* rules) noexcept nogil:
    finish_turn_with(turn, NULL, rules)


cdef inline plane_t where_lost(plane_t* turn) noexcept nogil:
    """Whether a finished turn ended the game."""
    return turn[RISE_DUE] | where_zero(turn[FILLED] ^ ALL_CELLS)


cdef inline plane_t turn_value(plane_t* turn) noexcept nogil:
    """What a finished turn is worth, in two's complement."""
    cdef plane_t lost = where_lost(turn)
    cdef plane_t value = turn[POINTS] - product(burden(turn), spread(lost, BURDEN_WEIGHT))
    return blend(lost, spread(lost, <Word><int64_t>LOST), value)

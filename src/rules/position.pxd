# What a player knows, and how a finished turn moves it on.

from libc.stdint cimport int64_t

from rules.bits cimport ALWAYS, SIZE, Plane, Word, column_cells, plane_t, spread
from rules.board cimport BOARD_PLANES, CRACKED, FOURS, ONES, SOLID, TWOS, landing_cells
from rules.luck cimport SUBJECT_STRIDE, mix
from rules.rules cimport MOST_LEVELS, Rules, drops_in_level
from rules.turn cimport RISE_DUE, begin_turn, land

ctypedef struct Position:
    Plane board[BOARD_PLANES]
    int disc        # 0 while the dealer is to move
    int drops_left  # counts the disc in hand; 0 once a rise was blocked
    int level


cdef inline Word rise_follows(const Position* position) noexcept nogil:
    """A mask: whether the disc in hand is its level's last."""
    return ALWAYS if position.drops_left == 1 else 0


cdef inline bint has_risen(const Position* position, const Plane* turn) noexcept nogil:
    """Whether a row has risen so far in the position's turn."""
    return (rise_follows(position) & ~turn[RISE_DUE]) != 0


cdef inline void begin_drop(plane_t* turn, Position* position, plane_t cell) noexcept nogil:
    """Start the turn in which the disc in hand lands on `cell`."""
    cdef int plane
    for plane in range(BOARD_PLANES):
        turn[plane] = spread(cell, position.board[plane])
    begin_turn(turn, spread(cell, rise_follows(position)))
    land(turn, cell, spread(cell, position.disc))


cdef inline Plane landing_cell(Position* position, int column) noexcept nogil:
    """Where a disc lands in this column, or 0 if it is full."""
    return landing_cells(&position.board[0]) & column_cells(column)


cdef inline void count_drop(Position* position, bint rose, const Rules* rules) noexcept nogil:
    position.disc = 0
    position.level += rose
    if rose:
        position.drops_left = drops_in_level(rules, position.level)
    else:
        position.drops_left -= 1


cdef inline void end_drop(Position* position, const Plane* turn, const Rules* rules) noexcept nogil:
    """Move the position past its finished turn."""
    cdef int plane
    for plane in range(BOARD_PLANES):
        position.board[plane] = turn[plane]
    count_drop(position, has_risen(position, turn), rules)


cdef inline bint is_over(Position* position) noexcept nogil:
    return not (position.drops_left and landing_cells(&position.board[0]))


cdef inline bint can_drop(Position* position, int64_t column) noexcept nogil:
    """Whether there is a disc in hand, and room for it in that column."""
    cdef bint passes_last_level = position.level == MOST_LEVELS and position.drops_left == 1
    if not (position.disc and position.drops_left and 0 <= column < SIZE) or passes_last_level:
        return False
    return landing_cell(position, column) != 0


cdef inline Word position_key(const Position* position) noexcept nogil:
    """A hash that users store, so no release may change it."""
    cdef const Plane* board = &position.board[0]
    cdef Word level = position.level, drops_left = position.drops_left
    cdef Word clock = (level << 32) | (drops_left << 4) | position.disc
    # The four bits of each cell's digit, and the rest. A loop would be vectorised, and slower.
    return mix(
        key_part(board[ONES] | board[CRACKED], 1)
        + key_part(board[TWOS], 2)
        + key_part(board[FOURS], 3)
        + key_part(board[SOLID] | board[CRACKED], 4)
        + key_part(clock, 5)
    )


cdef inline Word key_part(Word bits, Word place) noexcept nogil:
    return mix(bits + place * SUBJECT_STRIDE)

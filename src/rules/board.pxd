# The board as six planes, and what can be read from it.
#
# A gray may carry its hidden number in the number planes, where it falls with the gray and is
# already in place when the gray opens. One that carries none opens into a blank: a filled cell
# numbered 0, which never pops and takes no hits.

from libc.stdint cimport uint8_t

from rules.bits cimport (
    ABOVE_BOARD, BOTTOM_ROW, EVERY_BYTE, ROWS_WITH_FOUR, ROWS_WITH_ONE, ROWS_WITH_TWO, SIZE,
    TOP_ROW, Plane, Word, count, plane_t, reverse_bytes, store_bytes, where_odd,
)

cdef enum:
    ONES, TWOS, FOURS  # the bits of each disc's number
    FILLED
    SOLID
    CRACKED
    BOARD_PLANES

cdef enum:
    SOLID_DIGIT = 8
    CRACKED_DIGIT = 9


cdef inline plane_t grays(plane_t* board) noexcept nogil:
    return board[SOLID] | board[CRACKED]


cdef inline plane_t blanks(plane_t* board) noexcept nogil:
    return board[FILLED] & ~(board[ONES] | board[TWOS] | board[FOURS] | grays(board))


cdef inline plane_t landing_cells(plane_t* board) noexcept nogil:
    """The lowest empty cell of each column that has one."""
    return (board[FILLED] + BOTTOM_ROW) & ~ABOVE_BOARD


cdef inline plane_t floating_discs(plane_t* board) noexcept nogil:
    """Those above a gap, which no board may have."""
    return board[FILLED] & (board[FILLED] + BOTTOM_ROW)


cdef inline plane_t full_columns(plane_t* board) noexcept nogil:
    return board[FILLED] & TOP_ROW


cdef inline void write_number(plane_t* board, plane_t cells, plane_t number) noexcept nogil:
    """Give the number's low three bits to cells that have none."""
    board[ONES] |= cells & where_odd(number)
    board[TWOS] |= cells & where_odd(number >> 1)
    board[FOURS] |= cells & where_odd(number >> 2)


cdef inline int number_at(const Plane* planes, int index) noexcept nogil:
    """The number that three planes spell at a bit's index."""
    cdef int one = (planes[ONES] >> index) & 1
    cdef int two = (planes[TWOS] >> index) & 1
    cdef int four = (planes[FOURS] >> index) & 1
    return one | (two << 1) | (four << 2)


cdef inline void mirror(Plane* board) noexcept nogil:
    """Swap left and right."""
    cdef int plane
    for plane in range(BOARD_PLANES):
        board[plane] = reverse_bytes(board[plane]) >> 8  # the eighth byte holds no column


cdef inline void measure_runs(plane_t filled, plane_t* length) noexcept nogil:
    """Spell, in three planes, the length of the horizontal run that each disc stands in."""
    # The left end of every window of 2 to 7 filled cells...
    cdef plane_t two = filled & (filled >> 8)
    cdef plane_t three = two & (two >> 8)
    cdef plane_t four = two & (two >> 16)
    cdef plane_t five = three & (three >> 16)
    cdef plane_t six = three & (three >> 24)
    cdef plane_t seven = four & (four >> 24)
    # ...becomes every cell of a run that is at least so long.
    two |= two << 8
    three |= (three << 8) | (three << 16)
    four = widen_to_four(four)
    five = widen_to_four(five | (five << 8))
    six = widen_to_four(six | (six << 16))
    seven = widen_to_four(seven | (seven << 24))
    length[ONES] = filled ^ two ^ three ^ four ^ five ^ six ^ seven
    length[TWOS] = two ^ four ^ six
    length[FOURS] = four


cdef inline plane_t widen_to_four(plane_t cells) noexcept nogil:
    cells |= cells << 8
    return cells | (cells << 16)


cdef inline void measure_heights(plane_t filled, plane_t* height) noexcept nogil:
    """Spell, in three planes, the height of each disc's column."""
    cdef plane_t top = filled + BOTTOM_ROW  # bit n of its byte, for a column of n discs
    height[ONES] = whole_columns(top & ROWS_WITH_ONE)
    height[TWOS] = whole_columns(top & ROWS_WITH_TWO)
    height[FOURS] = whole_columns(top & ROWS_WITH_FOUR)


cdef inline plane_t whole_columns(plane_t marks) noexcept nogil:
    """Every cell of each column whose byte has a bit set. No byte may have two."""
    cdef plane_t carried = (marks + (EVERY_BYTE * 0x7F)) & ABOVE_BOARD
    return carried - (carried >> 7)


cdef inline plane_t squared_heights(plane_t filled) noexcept nogil:
    """Their sum. A height's square is the sum of 2 * row + 1 over the column's discs."""
    cdef plane_t rows = (
        count(filled & ROWS_WITH_ONE)
        + (count(filled & ROWS_WITH_TWO) << 1)
        + (count(filled & ROWS_WITH_FOUR) << 2)
    )
    return (rows << 1) + count(filled)


cdef inline plane_t burden(plane_t* board) noexcept nogil:
    cdef plane_t of_grays = (count(board[SOLID]) << 2) + (count(board[CRACKED]) << 1)
    return squared_heights(board[FILLED]) + of_grays


cdef inline void read_digits(Plane* board, const uint8_t* digits) noexcept nogil:
    """Fill the board from 49 digits, top row first, each the low four bits of its byte."""
    cdef Word line  # a row's digits, a byte each
    cdef Plane eights = 0
    cdef int row, column, plane
    board[ONES] = board[TWOS] = board[FOURS] = 0
    for row in range(SIZE):
        line = 0
        for column in range(SIZE):
            line |= <Word>digits[SIZE * row + column] << (8 * column)
        for plane in range(3):
            board[plane] = (board[plane] << 1) | ((line >> plane) & BOTTOM_ROW)
        eights = (eights << 1) | ((line >> 3) & BOTTOM_ROW)
    board[FILLED] = board[ONES] | board[TWOS] | board[FOURS] | eights
    board[SOLID] = eights & ~board[ONES]
    board[CRACKED] = eights & board[ONES]
    board[ONES] &= ~eights


cdef inline Word row_bits(Plane plane, int row) noexcept nogil:
    """A byte for each column, 1 where the plane has that row's cell."""
    return (plane >> row) & BOTTOM_ROW


cdef inline void write_digits(Plane* board, uint8_t* digits, uint8_t zero) noexcept nogil:
    """Write what a player sees as 49 digits, counted from `zero`: no hidden number shows."""
    cdef Plane eights = grays(board)
    cdef Plane ones = (board[ONES] & ~eights) | board[CRACKED]
    cdef Plane twos = board[TWOS] & ~eights, fours = board[FOURS] & ~eights
    cdef Word line
    cdef int row
    for row in range(SIZE - 1, -1, -1):
        line = (
            row_bits(ones, row)
            | (row_bits(twos, row) << 1)
            | (row_bits(fours, row) << 2)
            | (row_bits(eights, row) << 3)
        )
        # A whole word is one store, and the next row overwrites its eighth byte.
        store_bytes(digits, line + zero * BOTTOM_ROW, 8 if row else SIZE)
        digits += SIZE

# What the net sees of a board: a list of slots, each naming a row of its first layer.
#
# Every cell has a slot of each kind, at its bit's index, so a board that differs in a few cells
# differs in a few slots. Row 0 is all zeros, and stands in a slot that has nothing to say.
# Users' drop7-weights-v1 files mean these features for ever. New ones go beside them, with a new
# format's name.

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from rules.bits cimport (
    BOTTOM_ROW, EVERY_BYTE, SIZE, Plane, Word, column_cells, popcount, store_bytes, where_odd,
)
from rules.board cimport CRACKED, FILLED, FOURS, ONES, SOLID, TWOS, grays, measure_runs

cdef extern from *:
    const Word BITS_TO_BYTES "UINT64_C(0x0000040810204081)"  # times seven bits: bit i to bit 8 * i

cdef enum:
    CELL_SLOTS = 64
    MOST_DROPS_SEEN = 31

cdef enum:  # the kinds of slot
    PLACE    # any disc: its face and its cell
    LINES    # a number: its row, its column's height and its run
    TOUCHES  # a number: the grays on its four sides, and whether it is primed
    STACK    # a number, the one above it, and their column's height
    PAIR     # a number, the one to its right, and their run
    OUTLINE  # not by cell: the heights, what a drop in each column would do, and the drops left
    KINDS
    FEATURE_SLOTS = KINDS * CELL_SLOTS

# The first row of each table. A feature is a few digits, read as one number: the comment under
# each table gives its digits, the most significant first, and how many values each can take.
#
# A cell is its bit's index, a blank is the number 0, and a side is 0, 1 if solid or 2 if cracked.
# A place is one of the 28 pairs of a column's height and a row below that height.
cdef enum:
    PLACE_ROWS = 1
    # cell 56, face 10: solid, cracked, then the numbers
    LINES_ROWS = PLACE_ROWS + 56 * 10
    # number 8, place 28, run 7
    TOUCHES_ROWS = LINES_ROWS + 8 * 28 * 7
    # number 8, primed 2, then the sides above, below, right and left, 3 each
    STACK_ROWS = TOUCHES_ROWS + 8 * 2 * 81
    # number 8, the number above 8, height 8
    PAIR_ROWS = STACK_ROWS + 8 * 8 * 8
    # number 8, the number to the right 8, run 8
    STEP_ROWS = PAIR_ROWS + 8 * 8 * 8
    # column 6, its height 8, the next column's height 8
    LANDING_ROWS = STEP_ROWS + 6 * 8 * 8
    # of a landing cell: row 7, run 7, then the sides below, right and left, 3 each
    TRIGGER_ROWS = LANDING_ROWS + 7 * 7 * 27
    # of a landing cell: column 7, row 7, discs popped 3, solid grays hit 4, cracked grays hit 4
    CLOCK_ROWS = TRIGGER_ROWS + 7 * 7 * 3 * 4 * 4
    # drops left 31, the tallest column's height 8
    ROWS = CLOCK_ROWS + MOST_DROPS_SEEN * 8

cdef enum:
    MARGIN = 8  # an empty column on either side, so that every cell has neighbours

ctypedef struct Cells:  # a board as a byte a cell
    uint8_t numbered[MARGIN + CELL_SLOTS + MARGIN]  # 1 for a number or a blank
    uint8_t number[MARGIN + CELL_SLOTS + MARGIN]
    uint8_t gray[MARGIN + CELL_SLOTS + MARGIN]      # 1 if solid, 2 if cracked
    uint8_t run[MARGIN + CELL_SLOTS + MARGIN]
    uint8_t height[MARGIN + CELL_SLOTS + MARGIN]    # of its column, even above the top
    uint8_t primed[MARGIN + CELL_SLOTS + MARGIN]    # 1 if a drop in its row would pop it


cdef inline Word column_bytes(Plane plane, int column) noexcept nogil:
    """A column's bits as a byte each, 0 or 1, the bottom row first."""
    cdef Word bits = (plane >> (8 * column)) & 0x7F
    return (bits * BITS_TO_BYTES) & EVERY_BYTE


cdef inline Word column_numbers(const Plane* planes, int column) noexcept nogil:
    return (
        column_bytes(planes[ONES], column)
        + 2 * column_bytes(planes[TWOS], column)
        + 4 * column_bytes(planes[FOURS], column)
    )


cdef inline void put_column(uint8_t* cells, int column, Word eight_bytes) noexcept nogil:
    store_bytes(cells + MARGIN + 8 * column, eight_bytes, 8)


cdef inline void unpack(Cells* cells, Plane* board) noexcept nogil:
    cdef Plane[3] run
    cdef Plane filled = board[FILLED]
    cdef Word gray
    cdef int column
    measure_runs(filled, &run[0])
    memset(cells, 0, sizeof(Cells))
    for column in range(SIZE):
        gray = column_bytes(board[SOLID], column) + 2 * column_bytes(board[CRACKED], column)
        put_column(cells.gray, column, gray)
        put_column(cells.numbered, column, column_bytes(filled & ~grays(board), column))
        put_column(cells.number, column, column_numbers(board, column))
        put_column(cells.run, column, column_numbers(run, column))
        put_column(cells.height, column, popcount(filled & column_cells(column)) * EVERY_BYTE)


cdef inline void describe(uint16_t* slots, Plane* board, int drops_left) noexcept nogil:
    """Fill the slots for a board whose grays carry no numbers."""
    cdef Cells cells
    cdef int column
    unpack(&cells, board)
    cdef Plane primed = describe_outline(slots + OUTLINE * CELL_SLOTS, board, &cells, drops_left)
    for column in range(SIZE):
        put_column(cells.primed, column, column_bytes(primed, column))
    describe_discs(slots, &cells)


cdef inline void describe_discs(uint16_t* slots, const Cells* cells) noexcept nogil:
    # No branches, so that the compiler does many cells at once.
    cdef uint16_t cell, at, number, numbered, gray, height, run, face, place, sides
    for cell in range(CELL_SLOTS):
        at = MARGIN + cell
        number, numbered, gray = cells.number[at], cells.numbered[at], cells.gray[at]
        height, run = cells.height[at], cells.run[at]
        face = gray + numbered * (number + 3) - 1
        place = (<uint16_t>(height * (height - 1)) >> 1) + (cell & 7)
        sides = (
            cells.gray[at - 8] + 3 * cells.gray[at + 8]
            + 9 * cells.gray[at - 1] + 27 * cells.gray[at + 1]
        )
        slots[PLACE * CELL_SLOTS + cell] = ((numbered | gray) != 0) * (
            PLACE_ROWS + 10 * cell + face
        )
        slots[LINES * CELL_SLOTS + cell] = numbered * (
            LINES_ROWS + 7 * (28 * number + place) + run - 1
        )
        slots[TOUCHES * CELL_SLOTS + cell] = numbered * (
            TOUCHES_ROWS + 81 * (2 * number + cells.primed[at]) + sides
        )
        slots[STACK * CELL_SLOTS + cell] = (numbered & cells.numbered[at + 1]) * (
            STACK_ROWS + 64 * number + 8 * cells.number[at + 1] + height
        )
        slots[PAIR * CELL_SLOTS + cell] = (numbered & cells.numbered[at + 8]) * (
            PAIR_ROWS + 64 * number + 8 * cells.number[at + 8] + run
        )


cdef inline Plane describe_outline(
    uint16_t* slots, Plane* board, const Cells* cells, int drops_left
) noexcept nogil:
    """Also returns the primed discs."""
    cdef int column, at, height, left, run, sides, tallest = 0
    cdef Plane run_cells, in_run, in_column, primed = 0
    memset(slots, 0, CELL_SLOTS * sizeof(uint16_t))
    for column in range(SIZE):
        height = cells.height[MARGIN + 8 * column]
        tallest = max(tallest, height)
        at = MARGIN + 8 * column + height  # the landing cell
        if column < SIZE - 1:
            slots[column] = STEP_ROWS + 64 * column + 8 * height + cells.height[at + 8]
        if height == SIZE:
            continue
        left = cells.run[at - 8]
        run = left + 1 + cells.run[at + 8]
        sides = cells.gray[at - 8] + 3 * cells.gray[at + 8] + 9 * cells.gray[at - 1]
        slots[SIZE + column] = LANDING_ROWS + 27 * (7 * height + run - 1) + sides

        # What any disc would pop by landing here.
        run_cells = (BOTTOM_ROW >> (8 * (SIZE - run))) << (8 * (column - left) + height)
        in_run = run_cells & showing(board, run)
        in_column = column_cells(column) & showing(board, height + 1)
        slots[2 * SIZE + column] = trigger_row(board, 7 * column + height, in_run | in_column)
        primed |= in_run
    slots[3 * SIZE] = CLOCK_ROWS + 8 * (drops_left - 1) + tallest
    return primed


cdef inline Plane showing(const Plane* board, Word number) noexcept nogil:
    """The cells whose number planes spell this number."""
    return ~(
        (board[ONES] ^ where_odd(number))
        | (board[TWOS] ^ where_odd(number >> 1))
        | (board[FOURS] ^ where_odd(number >> 2))
    )


cdef inline int trigger_row(const Plane* board, int landing, Plane popped) noexcept nogil:
    """How many discs would pop, and how many solid and cracked grays they would hit, up to 3."""
    cdef Plane hit = (popped << 1) | (popped >> 1) | (popped << 8) | (popped >> 8)
    return (popped != 0) * (
        TRIGGER_ROWS
        + 16 * (3 * landing + min(popcount(popped), 3) - 1)
        + 4 * min(popcount(hit & board[SOLID]), 3)
        + min(popcount(hit & board[CRACKED]), 3)
    )

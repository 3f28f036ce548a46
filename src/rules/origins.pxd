# Where each gray came from, which names its luck.
#
# Grays never change column or pass each other, so a list for each column, from the bottom up,
# follows them with no work at a fall.

from libc.stdint cimport uint32_t

from rules.bits cimport (
    SIZE, Plane, Word, cells_below, column_of, lowest_cell, lowest_index, popcount,
)
from rules.luck cimport RISEN_GRAY, START_GRAY, subject

ctypedef struct Origins:
    uint32_t subjects[SIZE][SIZE]  # by column, then from the bottom


cdef inline int grays_below(Plane gray_cells, Plane cell) noexcept nogil:
    return popcount(gray_cells & cells_below(cell))


cdef inline int reading_index(Plane cell) noexcept nogil:
    cdef int row_from_top = SIZE - 1 - (lowest_index(cell) & 7)
    return SIZE * row_from_top + column_of(cell)


cdef inline void note_gray(
    Origins* origins, Plane gray_cells, Plane cell, Word n, int slot
) noexcept nogil:
    origins.subjects[column_of(cell)][grays_below(gray_cells, cell)] = subject(n, slot)


cdef inline void note_start(Origins* origins, Plane gray_cells) noexcept nogil:
    cdef Plane cell, left = gray_cells
    while left:
        cell = lowest_cell(left)
        note_gray(origins, gray_cells, cell, reading_index(cell), START_GRAY)
        left ^= cell


cdef inline void note_row(Origins* origins, Word n) noexcept nogil:
    cdef int column, place
    for column in range(SIZE):
        for place in range(SIZE - 1, 0, -1):
            origins.subjects[column][place] = origins.subjects[column][place - 1]
        origins.subjects[column][0] = subject(n, RISEN_GRAY + column)


cdef inline Word take_subject(Origins* origins, Plane gray_cells, Plane cell) noexcept nogil:
    """Strike off the gray at `cell`, and return its subject."""
    cdef uint32_t* column = origins.subjects[column_of(cell)]
    cdef int place, first = grays_below(gray_cells, cell)
    cdef Word whole = column[first]
    for place in range(first, SIZE - 1):
        column[place] = column[place + 1]
    return whole

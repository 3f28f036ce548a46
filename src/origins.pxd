# Where each gray came from, which names its luck.
#
# Grays never change column or pass each other, so a list for each column, from the bottom up,
# follows them with no work at a fall.

from libc.stdint cimport uint8_t, uint16_t

from bits cimport SIZE, Plane, column_cells, lowest_index, popcount
from luck cimport DEALT_GRAY, RISEN_GRAY, START_GRAY, subject

cdef enum:
    MOST_DROPS = 1_000_000  # in a game; it keeps every subject within an Origin

cdef packed struct Origin:  # a subject in 24 bits, since a batch holds 49 million of them
    uint16_t low
    uint8_t high

ctypedef struct Origins:
    Origin columns[SIZE][SIZE]


cdef inline Origin origin(Plane n, int slot) noexcept nogil:
    cdef Plane whole = subject(n, slot)
    return Origin(<uint16_t>whole, <uint8_t>(whole >> 16))


cdef inline int grays_below(Plane gray_cells, Plane cell) noexcept nogil:
    return popcount(gray_cells & (cell - 1) & column_cells(lowest_index(cell) >> 3))


cdef inline int reading_index(Plane cell) noexcept nogil:
    cdef int index = lowest_index(cell)
    return SIZE * (SIZE - 1 - (index & 7)) + (index >> 3)


cdef inline void note_gray(
    Origins* origins, Plane gray_cells, Plane cell, Origin source
) noexcept nogil:
    origins.columns[lowest_index(cell) >> 3][grays_below(gray_cells, cell)] = source


cdef inline void note_start(Origins* origins, Plane gray_cells) noexcept nogil:
    cdef Plane cell, left = gray_cells
    while left:
        cell = left & (0 - left)
        note_gray(origins, gray_cells, cell, origin(reading_index(cell), START_GRAY))
        left ^= cell


cdef inline void note_dealt(Origins* origins, Plane gray_cells, Plane cell, int n) noexcept nogil:
    note_gray(origins, gray_cells, cell, origin(n, DEALT_GRAY))


cdef inline void note_row(Origins* origins, int n) noexcept nogil:
    cdef int column, place
    for column in range(SIZE):
        for place in range(SIZE - 1, 0, -1):
            origins.columns[column][place] = origins.columns[column][place - 1]
        origins.columns[column][0] = origin(n, RISEN_GRAY + column)


cdef inline Plane take_subject(Origins* origins, Plane gray_cells, Plane cell) noexcept nogil:
    """Strike off the gray at `cell`, and return its subject."""
    cdef Origin* column = origins.columns[lowest_index(cell) >> 3]
    cdef int place, first = grays_below(gray_cells, cell)
    cdef Plane whole = column[first].low | <Plane>column[first].high << 16
    for place in range(first, SIZE - 1):
        column[place] = column[place + 1]
    return whole

# Examples whose gradient has yet to reach the rows of their features.
#
# Adding each example to its sixty rows at once would fetch them all from memory, every time. So
# examples wait here, and then each row takes the total of all those that used it. That is done a
# strip of the sums at a time, since one strip of every example fits in the cache.

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memcpy, memset

from learned.features cimport FEATURE_SLOTS, ROWS
from learned.net cimport MOST_WIDTH

cdef extern from "learned/net_intrinsics.h" nogil:
    ctypedef float Floats "floats_t"
    enum: STRIP, FLOAT_VECTORS
    void prefetch(const void* address)

cdef enum:
    MOST_WAITING = 2047  # odd, or an example's strips would compete for one set of the cache
    MOST_USES = 80 * MOST_WAITING  # a board has about sixty features
    MOST_STRIPS = MOST_WIDTH // STRIP
    ROWS_AHEAD = 8  # that are being fetched

ctypedef struct Use:  # of a row
    uint16_t row
    uint16_t example

ctypedef struct Backlog:
    float by_sum[MOST_STRIPS][MOST_WAITING][STRIP]  # each example's gradient
    Use uses[MOST_USES]
    uint16_t examples[MOST_USES]  # of the uses, sorted by row
    int waiting
    int used


cdef inline bint is_full(const Backlog* backlog) noexcept nogil:
    return backlog.waiting == MOST_WAITING or backlog.used + FEATURE_SLOTS > MOST_USES


cdef inline void add_example(
    Backlog* backlog, const uint16_t* slots, const float* by_sum, int width
) noexcept nogil:
    cdef int strip, slot, used = backlog.used, example = backlog.waiting
    for strip in range(width // STRIP):
        memcpy(backlog.by_sum[strip][example], by_sum + strip * STRIP, STRIP * sizeof(float))
    for slot in range(FEATURE_SLOTS):
        backlog.uses[used] = Use(slots[slot], example)
        used += slots[slot] != 0
    backlog.waiting, backlog.used = example + 1, used


cdef inline void flush_backlog(
    Backlog* backlog, float* gradient, uint8_t* touched, int width
) noexcept nogil:
    """Add the examples to the gradient of their rows, and mark those as touched."""
    cdef int[ROWS + 1] starts
    cdef uint16_t[ROWS] rows
    cdef float* strip_of_rows
    cdef int strip, row, index, count = 0
    sort_by_row(backlog, starts)
    for row in range(ROWS):
        if starts[row] < starts[row + 1]:
            touched[row], rows[count] = True, row
            count += 1
    for strip in range(width // STRIP):
        strip_of_rows = gradient + strip * STRIP
        for index in range(count):
            row = rows[min(index + ROWS_AHEAD, count - 1)]
            prefetch(strip_of_rows + row * width)
            prefetch(strip_of_rows + row * width + STRIP // 2)
            row = rows[index]
            add_strips(
                strip_of_rows + row * width,
                backlog.by_sum[strip][0],
                backlog.examples + starts[row],
                starts[row + 1] - starts[row],
            )
    backlog.waiting = backlog.used = 0


cdef inline void sort_by_row(Backlog* backlog, int* starts) noexcept nogil:
    """A counting sort. A row's examples then run from its start to the next row's."""
    cdef Use use
    cdef int row
    memset(starts, 0, (ROWS + 1) * sizeof(int))
    for use in backlog.uses[:backlog.used]:
        starts[use.row] += 1
    for row in range(ROWS):
        starts[row + 1] += starts[row]
    for use in backlog.uses[:backlog.used]:
        starts[use.row] -= 1
        backlog.examples[starts[use.row]] = use.example


cdef inline void add_strips(
    float* gradient, const float* strips, const uint16_t* examples, int count
) noexcept nogil:
    # The vectors are spelt out, since GCC makes none of a loop over plain floats here.
    cdef Floats[FLOAT_VECTORS] total
    cdef Py_ssize_t vector, example
    memset(total, 0, sizeof(total))
    for example in examples[:count]:
        for vector in range(FLOAT_VECTORS):
            total[vector] += (<const Floats*>(strips + example * STRIP))[vector]
    for vector in range(FLOAT_VECTORS):
        (<Floats*>gradient)[vector] += total[vector]

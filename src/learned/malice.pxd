# What the expert expects of a dealer with malice.
#
# That dealer deals a disc whose best turn is worth least, and shows numbers that keep the turn's
# value least. The expert needs no exact search to foresee that: it judges discs with opened grays
# as blanks, and takes the worst of its seven samples for the worst reveals.

from libc.stdint cimport INT64_MAX, int64_t

from learned.net cimport CERTAIN
from rules.bits cimport Word, popcount


cdef inline int least_valued(const int* odds, const int64_t* values, int length) noexcept nogil:
    """Of the choices that have a chance, a bit for each of those of least value."""
    cdef int64_t least = INT64_MAX
    cdef int index, ties = 0
    for index in range(length):
        if odds[index]:
            least = min(least, values[index])
    for index in range(length):
        ties |= (odds[index] != 0 and values[index] == least) << index
    return ties


cdef inline void tilt_odds(
    int* odds, const int64_t* turn_values, int length, int malice
) noexcept nogil:
    """Turn fair odds into those of a dealer who, `malice` percent of the time, takes the least."""
    cdef int index, share, ties = least_valued(odds, turn_values, length), left = CERTAIN
    for index in range(length):
        odds[index] = odds[index] * (100 - malice) // 100
        left -= odds[index]
    for index in range(length):
        if (ties >> index) & 1:
            share = left // popcount(<Word>(ties >> index))  # so that the sum stays CERTAIN
            odds[index] += share
            left -= share

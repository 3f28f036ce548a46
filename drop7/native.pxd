# drop7.h for Cython: `from drop7 cimport native`, with drop7.get_include() among the include_dirs.

from libc.stdint cimport int64_t, uint64_t

cdef extern from "drop7.h" nogil:
    enum: WORDS "DROP7_WORDS"

    ctypedef struct Position "drop7_position":
        pass

    int64_t play "drop7_play"(
        const void* position, int64_t disc, int64_t column, uint64_t seed, void* after
    )
    int deal "drop7_deal"(const void* position, uint64_t seed)
    bint over "drop7_over"(const void* position)
    int columns "drop7_columns"(const void* position)
    int disc "drop7_disc"(const void* position)
    int drops_left "drop7_drops_left"(const void* position)
    int level "drop7_level"(const void* position)
    int burden "drop7_burden"(const void* position)
    uint64_t key "drop7_key"(const void* position)
    void digits "drop7_digits"(const void* position, void* out)

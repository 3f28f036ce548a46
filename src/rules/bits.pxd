# Planes, and the arithmetic that works alike on one plane and on a vector of them.
#
# A plane is one bit for each cell: a byte a column, with the bottom row in bit 0.
#
#      6 14 22 30 38 46 54    top row        up is << 1, right is << 8
#      .  .  .  .  .  .  .
#      1  9 17 25 33 41 49                   bit 7 of each byte stays clear, so it can
#      0  8 16 24 32 40 48    bottom row     catch a carry or stop a borrow
#
# A function of plane_t is compiled twice, for a Plane and for Lanes. Lanes cannot branch apart, so
# a condition is a mask: all ones where it holds, zero where it does not. word_t is the same for a
# function of Words alone. One that takes both kinds says plane_t throughout, since Cython would
# compile every pairing of two fused types.

from libc.stdint cimport uint32_t

cdef extern from "rules/intrinsics.h" nogil:
    # Two different C types to Cython's eye, or it would not fuse them.
    ctypedef unsigned long Plane "uint64_t"
    ctypedef unsigned long long Lanes "lanes_t"

    enum: LANES

    int popcount(Plane bits)
    int lowest_index(Plane bits)
    Plane reverse_bytes(Plane bits)
    void store_bytes(unsigned char* bytes, Plane word, int size)
    int cpu_lanes()
    Lanes in_every_lane(Plane plane)
    bint lanes_any(Lanes lanes)
    Plane lanes_union(Lanes lanes)
    Lanes lanes_where_zero(Lanes lanes)
    Lanes lanes_product(Lanes a, Lanes b)
    Lanes lanes_popcount(Lanes lanes)
    Lanes lanes_lookup(const uint32_t* table, Lanes indexes)
    Lanes lanes_gather(Plane** arrays, int index)
    void lanes_scatter(Plane** arrays, int index, Lanes lanes)
    int lanes_signs(Lanes lanes)

    # A .pxd can give a 64-bit constant its value only as a C name. Clang wants the exact type.
    const Plane ONE "UINT64_C(1)"
    const Plane ALWAYS "UINT64_MAX"
    const Plane EVERY_BYTE "UINT64_C(0x0101010101010101)"
    const Plane BOTTOM_ROW "UINT64_C(0x0001010101010101)"
    const Plane TOP_ROW "UINT64_C(0x0040404040404040)"
    const Plane ABOVE_BOARD "UINT64_C(0x0080808080808080)"
    const Plane ALL_CELLS "UINT64_C(0x007F7F7F7F7F7F7F)"
    # The rows whose index, from 0 at the bottom, has a 1, a 2 or a 4 in it.
    const Plane ROWS_WITH_ONE "UINT64_C(0xAAAAAAAAAAAAAAAA)"
    const Plane ROWS_WITH_TWO "UINT64_C(0xCCCCCCCCCCCCCCCC)"
    const Plane ROWS_WITH_FOUR "UINT64_C(0xF0F0F0F0F0F0F0F0)"

ctypedef Plane Word  # 64 bits that are no picture of the board: a seed, a count or points

ctypedef fused plane_t:
    Plane
    Lanes

ctypedef fused word_t:
    Word
    Lanes

cdef enum:
    SIZE = 7
    CELLS = 49
    NUMBER_VECTORS = 8 // LANES  # those that give a lane to each number from 0 to 7


cdef inline Plane column_cells(int column) noexcept nogil:
    return <Plane>0x7F << (8 * column)


cdef inline int column_of(Plane cells) noexcept nogil:
    """The leftmost column that has one of these cells."""
    return lowest_index(cells) >> 3


cdef inline plane_t lowest_cell(plane_t cells) noexcept nogil:
    return cells & (0 - cells)


cdef inline Plane cells_below(Plane cell) noexcept nogil:
    return (cell - 1) & column_cells(column_of(cell))


cdef inline Lanes numbers_in(int vector) noexcept nogil:
    """The number of each lane in one of the NUMBER_VECTORS."""
    cdef Word[8] numbers = [0, 1, 2, 3, 4, 5, 6, 7]
    return (<Lanes*>numbers)[vector]


cdef inline plane_t spread(plane_t like, Plane plane) noexcept nogil:
    """The plane in the type of `like`."""
    if plane_t is Plane:
        return plane
    else:
        return in_every_lane(plane)


cdef inline Lanes as_lanes(plane_t bits) noexcept nogil:
    if plane_t is Plane:
        return in_every_lane(bits)
    else:
        return bits


cdef inline bint any_set(plane_t bits) noexcept nogil:
    if plane_t is Plane:
        return bits != 0
    else:
        return lanes_any(bits)


cdef inline plane_t where_zero(plane_t bits) noexcept nogil:
    if plane_t is Plane:
        return 0 - <Plane>(bits == 0)
    else:
        return lanes_where_zero(bits)


cdef inline plane_t where_odd(plane_t bits) noexcept nogil:
    return 0 - (bits & ONE)


cdef inline Lanes where_less(Lanes a, Lanes b) noexcept nogil:
    """Of values in two's complement, whose difference must not overflow."""
    return where_odd((a - b) >> 63)


cdef inline plane_t blend(plane_t mask, plane_t where_set, plane_t elsewhere) noexcept nogil:
    return (where_set & mask) | (elsewhere & ~mask)


cdef inline plane_t count(plane_t bits) noexcept nogil:
    if plane_t is Plane:
        return popcount(bits)
    else:
        return lanes_popcount(bits)


cdef inline word_t product(word_t a, word_t b) noexcept nogil:
    """a * b, both below 2**32, which is all that AVX2 multiplies at once."""
    if word_t is Word:
        return a * b
    else:
        return lanes_product(a, b)


cdef inline word_t lookup(const uint32_t* table, word_t index) noexcept nogil:
    if word_t is Word:
        return table[index]
    else:
        return lanes_lookup(table, index)

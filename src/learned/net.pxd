# The net: how many drops a game will last from a board, for each disc that may come next.
#
#     a row for each feature, summed --> gates --> HIDDEN units --> a head for each disc
#                 width                width / 2        ReLU             sigmoid
#
# A gate is the product of two sums, each clipped. All is in integers, UNIT standing for 1, so
# every CPU gives the same answer. A value is in drops, ONE_DROP standing for one.

from libc.stdint cimport int16_t, int32_t, int64_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from learned.features cimport CELL_SLOTS, FEATURE_SLOTS, KINDS, ROWS, describe
from rules.bits cimport Word, lowest_index
from rules.board cimport SOLID_DIGIT
from rules.position cimport Position
from rules.rules cimport Rules

cdef extern from "learned/net_intrinsics.h" nogil:
    ctypedef uint16_t Shorts "shorts_t"
    enum: TILE, SHORT_VECTORS
    Word where_differing(const uint16_t* a, const uint16_t* b)

cdef enum:
    MOST_WIDTH = 1024  # a width is a whole number of tiles
    MOST_GATES = MOST_WIDTH // 2
    HIDDEN = 16
    HEADS = 8   # disc d has head d - 1

cdef enum:
    UNIT_BITS = 10
    UNIT = 1 << UNIT_BITS
    GATE_CEILING = 4 * UNIT - 1

cdef enum:
    ONE_DROP = 1 << 16
    LONGEST_LIFE = 1024      # drops, where the sigmoid is 1
    LOGIT_LIMIT = 8          # the sigmoid is flat beyond this, either way
    SIGMOID_STEP_BITS = 6    # its table has 64 entries to a unit
    SIGMOID_ENTRIES = ((2 * LOGIT_LIMIT) << SIGMOID_STEP_BITS) + 1

cdef enum:
    CERTAIN = 7 << 12  # the sum of the discs' odds

ctypedef struct Layout:  # where each layer starts in the flat array of weights
    Py_ssize_t hidden       # [HIDDEN][width / 2], after the rows, which are [ROWS][width]
    Py_ssize_t hidden_bias
    Py_ssize_t heads        # [HEADS][HIDDEN]
    Py_ssize_t head_bias
    Py_ssize_t end

ctypedef struct Net:
    int16_t* weights
    int width
    Layout at
    int most_drops_left  # that it met in training; it takes more as this many
    int odds[HEADS]      # of each disc in training
    const int32_t* sigmoid

ctypedef struct Reader:  # one thread's use of a net
    # The sums are kept from board to board, and only the rows that differ are added and removed.
    int16_t sums[MOST_WIDTH]
    int16_t gates[MOST_GATES]
    int16_t hidden[HIDDEN]
    uint16_t slots[FEATURE_SLOTS]
    const Net* net


cdef inline Layout lay_out(int width) noexcept nogil:
    cdef Layout at
    at.hidden = ROWS * width
    at.hidden_bias = at.hidden + HIDDEN * width // 2
    at.heads = at.hidden_bias + HIDDEN
    at.head_bias = at.heads + HEADS * HIDDEN
    at.end = at.head_bias + HEADS
    return at


cdef inline void disc_odds(int* odds, const Rules* rules) noexcept nogil:
    """Each disc's chance out of CERTAIN, by head."""
    # The rules' odds are out of 2**53. Their low bits go first, so that the product fits.
    cdef int gray = ((rules.gray_odds >> 12) * 7) >> 29
    cdef int head, number = (CERTAIN - gray) // 7
    for head in range(HEADS):
        odds[head] = number
    odds[SOLID_DIGIT - 1] = CERTAIN - 7 * number


cdef inline void begin_reading(Reader* reader, const Net* net) noexcept nogil:
    reader.net = net
    memset(reader.sums, 0, net.width * sizeof(int16_t))
    memset(reader.slots, 0, sizeof(reader.slots))


cdef inline void read_heads(Reader* reader, Position* position, int32_t* heads) noexcept nogil:
    """Run the net on a position in which the game goes on."""
    cdef const Net* net = reader.net
    cdef uint16_t[FEATURE_SLOTS] slots
    cdef int32_t[HIDDEN] totals
    cdef Py_ssize_t index, gates = net.width // 2
    describe(slots, position.board, min(position.drops_left, net.most_drops_left))
    update_sums(reader, slots)

    for index in range(gates):
        reader.gates[index] = gate(reader.sums[index], reader.sums[gates + index])
    weigh(totals, HIDDEN, net.weights + net.at.hidden, reader.gates, gates)
    for index in range(HIDDEN):
        totals[index] = (totals[index] >> UNIT_BITS) + net.weights[net.at.hidden_bias + index]
    for index in range(HIDDEN):
        reader.hidden[index] = min(max(totals[index], 0), 0x7FFF)
    # The length is HIDDEN, but a compiler that knows so unrolls the loop in place of using vectors.
    weigh(
        totals, HEADS, net.weights + net.at.heads, reader.hidden, net.at.heads - net.at.hidden_bias
    )
    for index in range(HEADS):
        heads[index] = drops_for(
            totals[index] + <int64_t>net.weights[net.at.head_bias + index] * UNIT, net.sigmoid
        )


cdef inline void update_sums(Reader* reader, const uint16_t* slots) noexcept nogil:
    cdef uint16_t[FEATURE_SLOTS] added, removed
    cdef int kind, slot, tile, additions = 0, removals = 0
    cdef Word changed
    for kind in range(KINDS):
        changed = where_differing(slots + kind * CELL_SLOTS, reader.slots + kind * CELL_SLOTS)
        while changed:
            slot = kind * CELL_SLOTS + lowest_index(changed)
            changed &= changed - 1
            added[additions], removed[removals] = slots[slot], reader.slots[slot]
            additions += slots[slot] != 0
            removals += reader.slots[slot] != 0
    memcpy(reader.slots, slots, sizeof(reader.slots))
    for tile in range(reader.net.width // TILE):
        update_tile(reader, tile * TILE, added, additions, removed, removals)


cdef inline void update_tile(
    Reader* reader,
    int start,
    const uint16_t* added,
    int additions,
    const uint16_t* removed,
    int removals,
) noexcept nogil:
    # Unsigned, so a sum that wraps on the way comes back, and the order makes no difference.
    cdef Shorts[SHORT_VECTORS] tile
    cdef Shorts* sums = <Shorts*>(reader.sums + start)
    cdef const int16_t* rows = reader.net.weights + start
    cdef Py_ssize_t width = reader.net.width
    cdef int index, vector
    for vector in range(SHORT_VECTORS):
        tile[vector] = sums[vector]
    for index in range(additions):
        for vector in range(SHORT_VECTORS):
            tile[vector] += (<const Shorts*>(rows + added[index] * width))[vector]
    for index in range(removals):
        for vector in range(SHORT_VECTORS):
            tile[vector] -= (<const Shorts*>(rows + removed[index] * width))[vector]
    for vector in range(SHORT_VECTORS):
        sums[vector] = tile[vector]


cdef inline int16_t clipped(int16_t total) noexcept nogil:
    return min(max(total, <int16_t>0), <int16_t>GATE_CEILING)


cdef inline int16_t gate(int16_t a, int16_t b) noexcept nogil:
    # Scaled up so that the answer is the product's high half, which is one instruction.
    cdef int16_t scaled_a = clipped(a) << 3, scaled_b = clipped(b) << 3
    return (<int32_t>scaled_a * scaled_b) >> 16


cdef inline void weigh(
    int32_t* totals, int units, const int16_t* weights, const int16_t* inputs, Py_ssize_t length
) noexcept nogil:
    """Multiply the inputs by a matrix, four of its rows at a time."""
    cdef uint32_t a, b, c, d
    cdef Py_ssize_t index
    for _ in range(units // 4):
        a = b = c = d = 0
        for index in range(length):
            a += <int32_t>inputs[index] * weights[index]
            b += <int32_t>inputs[index] * weights[index + length]
            c += <int32_t>inputs[index] * weights[index + 2 * length]
            d += <int32_t>inputs[index] * weights[index + 3 * length]
        totals[0], totals[1], totals[2], totals[3] = a, b, c, d
        totals += 4
        weights += 4 * length


cdef inline int32_t drops_for(int64_t logit, const int32_t* sigmoid) noexcept nogil:
    """The drops that a logit stands for. It is in UNIT * UNIT."""
    cdef int between_bits = 2 * UNIT_BITS - SIGMOID_STEP_BITS
    cdef int64_t limit = LOGIT_LIMIT * UNIT * UNIT
    cdef int64_t place = min(max(logit + limit, 0), 2 * limit - 1)
    cdef int64_t below = place >> between_bits, between = place - (below << between_bits)
    cdef int64_t step = sigmoid[below + 1] - sigmoid[below]
    return sigmoid[below] + ((step * between) >> between_bits)

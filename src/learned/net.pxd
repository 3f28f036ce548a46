# The net: how many drops a game will last from a board, for each disc that may come next.
#
#     a row for each feature, summed --> gates --> HIDDEN units --> a head for each disc
#                 width                width / 2        ReLU             sigmoid
#
# A gate is the product of two sums, each clipped. All is in integers, UNIT standing for 1, so
# every CPU gives the same answer. A value is in drops, ONE_DROP standing for one.

from libc.stdint cimport INT32_MAX, int16_t, int32_t, int64_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from learned.features cimport CELL_SLOTS, FEATURE_SLOTS, KINDS, ROWS, describe
from rules.bits cimport Plane, Word, lowest_index, popcount
from rules.board cimport BOARD_PLANES, FILLED, SOLID_DIGIT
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
    READINGS_KEPT = 8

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

ctypedef struct Reading:  # of one board
    int16_t sums[MOST_WIDTH]
    uint16_t slots[FEATURE_SLOTS]

ctypedef struct Reader:  # one thread's use of a net
    # Fetching rows is most of the work. So a board starts from the sums of the most alike of the
    # last few, and only the rows that differ are added and removed.
    Reading readings[READINGS_KEPT]
    int16_t gates[MOST_GATES]
    int16_t hidden[HIDDEN]
    Plane boards[READINGS_KEPT][BOARD_PLANES]
    int kept
    int latest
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
    reader.net, reader.kept, reader.latest = net, 1, 0
    memset(reader.readings[0].sums, 0, net.width * sizeof(int16_t))
    memset(reader.readings[0].slots, 0, sizeof(reader.readings[0].slots))
    memset(reader.boards[0], 0, sizeof(reader.boards[0]))


cdef inline void read_heads(Reader* reader, Position* position, int32_t* heads) noexcept nogil:
    """Run the net on a position in which the game goes on."""
    cdef const Net* net = reader.net
    cdef uint16_t[FEATURE_SLOTS] slots
    cdef int32_t[HIDDEN] totals
    cdef Py_ssize_t index, gates = net.width // 2
    describe(slots, position.board, min(position.drops_left, net.most_drops_left))
    cdef const int16_t* sums = sum_rows(reader, position.board, slots)

    for index in range(gates):
        reader.gates[index] = gate(sums[index], sums[gates + index])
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


cdef inline int most_alike(const Reader* reader, const Plane* board) noexcept nogil:
    """Of the boards that are kept. A cell that fills or empties changes its neighbours' slots."""
    cdef Plane differing
    cdef int index, plane, distance, least = INT32_MAX
    for index in range(reader.kept):
        differing = 0
        for plane in range(BOARD_PLANES):
            differing |= board[plane] ^ reader.boards[index][plane]
        distance = popcount(differing) + popcount(board[FILLED] ^ reader.boards[index][FILLED])
        least = min(least, distance * READINGS_KEPT + index)
    return least % READINGS_KEPT


cdef inline const int16_t* sum_rows(
    Reader* reader, const Plane* board, const uint16_t* slots
) noexcept nogil:
    """Make the board's reading, in place of the oldest, and return its sums."""
    cdef const Reading* old = &reader.readings[most_alike(reader, board)]
    cdef uint16_t[FEATURE_SLOTS] added, removed
    cdef int kind, slot, tile, additions = 0, removals = 0
    cdef Word changed
    for kind in range(KINDS):
        changed = where_differing(slots + kind * CELL_SLOTS, old.slots + kind * CELL_SLOTS)
        while changed:
            slot = kind * CELL_SLOTS + lowest_index(changed)
            changed &= changed - 1
            added[additions], removed[removals] = slots[slot], old.slots[slot]
            additions += slots[slot] != 0
            removals += old.slots[slot] != 0

    # The fresh reading may be the old one itself, so each part is read before it is written.
    reader.latest = (reader.latest + 1) % READINGS_KEPT
    reader.kept = max(reader.kept, reader.latest + 1)
    cdef Reading* fresh = &reader.readings[reader.latest]
    memcpy(reader.boards[reader.latest], board, sizeof(reader.boards[0]))
    memcpy(fresh.slots, slots, sizeof(fresh.slots))
    for tile in range(reader.net.width // TILE):
        update_tile(fresh, old, reader.net, tile * TILE, added, additions, removed, removals)
    return fresh.sums


cdef inline void update_tile(
    Reading* fresh,
    const Reading* old,
    const Net* net,
    int start,
    const uint16_t* added,
    int additions,
    const uint16_t* removed,
    int removals,
) noexcept nogil:
    # Unsigned, so a sum that wraps on the way comes back, and the order makes no difference.
    cdef Shorts[SHORT_VECTORS] tile
    cdef const int16_t* rows = net.weights + start
    cdef Py_ssize_t width = net.width
    cdef int index, vector
    for vector in range(SHORT_VECTORS):
        tile[vector] = (<const Shorts*>(old.sums + start))[vector]
    for index in range(additions):
        for vector in range(SHORT_VECTORS):
            tile[vector] += (<const Shorts*>(rows + added[index] * width))[vector]
    for index in range(removals):
        for vector in range(SHORT_VECTORS):
            tile[vector] -= (<const Shorts*>(rows + removed[index] * width))[vector]
    for vector in range(SHORT_VECTORS):
        (<Shorts*>(fresh.sums + start))[vector] = tile[vector]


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

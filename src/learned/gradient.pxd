# The gradient of the net's cross-entropy, and Adam.
#
# The forward pass is the integer net that plays. Its weights are rounded from floats, which are
# what learns. Threads share both without locks, and each has a gradient of its own.

from libc.math cimport sqrtf
from libc.stdint cimport int16_t, int32_t, uint8_t
from libc.string cimport memset

from learned.backlog cimport Backlog, add_example, flush_backlog, is_full
from learned.features cimport ROWS
from learned.net cimport (
    GATE_CEILING, HEADS, HIDDEN, LONGEST_LIFE, MOST_GATES, MOST_WIDTH, ONE_DROP, UNIT, Net, Reader,
    Reading, begin_reading, clipped, read_heads,
)
from rules.position cimport Position

ctypedef struct Descent:
    Backlog backlog
    float* weights  # this and the next three are laid out like the net's weights
    float* momentum
    float* variance
    float* gradient
    uint8_t touched[ROWS]  # the rows with a gradient: the others are left alone
    float rate             # of learning
    float decay            # of the weights, as in AdamW
    Reader reader


cdef inline void add_gradient(
    Descent* descent, const Net* net, Position* position, float drops
) noexcept nogil:
    """Pull the head of the position's disc towards `drops`; with no disc, every head."""
    cdef Reader* reader = &descent.reader
    cdef int32_t[HEADS] heads
    cdef float[HIDDEN] by_hidden
    cdef float[MOST_GATES] by_gate
    cdef float[MOST_WIDTH] by_sum
    cdef float error, target = min(max(drops, 0), <float>LONGEST_LIFE)
    cdef Py_ssize_t head, unit, index, gates = net.width // 2
    begin_reading(reader, net)
    read_heads(reader, position, heads)
    cdef const Reading* reading = &reader.readings[reader.latest]

    memset(by_hidden, 0, sizeof(by_hidden))
    for head in range(HEADS):
        if position.disc == head + 1 or not position.disc:
            error = (heads[head] / <float>ONE_DROP - target) / LONGEST_LIFE
            descent.gradient[net.at.head_bias + head] += error
            pass_back(
                descent, net.at.heads + head * HIDDEN, error, reader.hidden, by_hidden, HIDDEN
            )

    memset(by_gate, 0, gates * sizeof(float))
    for unit in range(HIDDEN):
        if reader.hidden[unit]:
            error = by_hidden[unit]
            descent.gradient[net.at.hidden_bias + unit] += error
            pass_back(descent, net.at.hidden + unit * gates, error, reader.gates, by_gate, gates)

    for index in range(gates):
        by_sum[index] = by_gate[index] * slope(reading.sums[index], reading.sums[gates + index])
        by_sum[gates + index] = (
            by_gate[index] * slope(reading.sums[gates + index], reading.sums[index])
        )
    add_example(&descent.backlog, reading.slots, by_sum, net.width)
    if is_full(&descent.backlog):
        flush_backlog(&descent.backlog, descent.gradient, descent.touched, net.width)


cdef inline void pass_back(
    Descent* descent, int start, float error, const int16_t* inputs, float* by_input, int length
) noexcept nogil:
    """Share a unit's error among its weights, which begin at `start`, and its inputs."""
    cdef float* gradient = descent.gradient + start
    cdef const float* weights = descent.weights + start
    cdef float scaled = error / UNIT
    cdef int index
    for index in range(length):
        gradient[index] += scaled * inputs[index]
        by_input[index] += error * weights[index]


cdef inline float slope(int16_t own, int16_t other) noexcept nogil:
    """Of a gate, by one of its two sums."""
    return <int16_t>((own > 0) & (own < GATE_CEILING)) * clipped(other) / <float>UNIT


cdef inline void descend(Descent* descent, Net* net) noexcept nogil:
    """Take a step down the gradient so far, and clear it."""
    cdef int row
    flush_backlog(&descent.backlog, descent.gradient, descent.touched, net.width)
    for row in range(ROWS):
        if descent.touched[row]:
            descent.touched[row] = False
            step_weights(descent, net.weights, row * net.width, net.width)
    step_weights(descent, net.weights, net.at.hidden, net.at.end - net.at.hidden)


cdef inline void step_weights(
    Descent* descent, int16_t* rounded, int start, int length
) noexcept nogil:
    cdef float* weights = descent.weights + start
    cdef float* momentum = descent.momentum + start
    cdef float* variance = descent.variance + start
    cdef float* gradient = descent.gradient + start
    cdef float rate = descent.rate, kept = 1 - rate * descent.decay
    cdef float tiny = 1e-13, momentum_share = 0.1, variance_share = 0.005, nudged
    cdef int index
    for index in range(length):
        # With `tiny` added, the averages of a dead unit never become denormal, which is slow.
        nudged = gradient[index] + tiny
        gradient[index] = 0
        momentum[index] += momentum_share * (nudged - momentum[index])
        variance[index] += variance_share * (nudged * nudged - variance[index])
        weights[index] = (
            kept * weights[index] - rate * momentum[index] / sqrtf(variance[index] + tiny)
        )
    round_weights(rounded + start, weights, length)


cdef inline void round_weights(int16_t* rounded, const float* weights, int length) noexcept nogil:
    cdef float above_zero = 32768.5  # where a cast rounds down, and so to the nearest
    cdef int index
    for index in range(length):
        rounded[index] = min(max(<int>(weights[index] * UNIT + above_zero), 0), 0xFFFF) - 0x8000

# The net, and what the expert makes of a position with it.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint64_t, uintptr_t

from learned.choice cimport FULL_COLUMN, holds_evil_disc
from learned.evaluator cimport Evaluator, open_evaluator, value_position
from learned.expert cimport Race, value_columns
from learned.features cimport CLOCK_ROWS, MOST_DROPS_SEEN, ROWS
from learned.net cimport (
    HEADS, HIDDEN, LONGEST_LIFE, MOST_WIDTH, ONE_DROP, SIGMOID_ENTRIES, TILE, Net, disc_odds,
    lay_out,
)
from learned.trial cimport MOST_DEPTH, Trial
from rules.bits cimport SIZE, store_bytes
from rules.position cimport Position
from rules.rules cimport Rules

MAX_DEPTH = MOST_DEPTH
WIDTHS = range(TILE, MOST_WIDTH + 1, TILE)

cdef int32_t[SIGMOID_ENTRIES] sigmoid


cdef void fill_sigmoid() noexcept:
    """In integers, since exp() differs from one C library to another."""
    cdef uint64_t one = <uint64_t>1 << 32, power = one
    cdef uint64_t ratio = 4228380000U  # one * exp(-1 / 64), from entry to entry
    cdef int step, middle = SIGMOID_ENTRIES // 2
    for step in range(middle + 1):
        sigmoid[middle + step] = LONGEST_LIFE * ONE_DROP * one // (one + power)
        sigmoid[middle - step] = LONGEST_LIFE * ONE_DROP - sigmoid[middle + step]
        power = (power * ratio) >> 32


fill_sigmoid()


cdef void* cache_aligned(bytearray memory):
    """The first cache line's start in memory that has 64 bytes to spare."""
    return <void*>((<uintptr_t><char*>memory + 63) & ~<uintptr_t>63)


def net_layers(int width):
    """The shape of each part of a net's weights, in the order in which they are stored."""
    return {
        "rows": (CLOCK_ROWS, width),
        "clock_rows": (ROWS - CLOCK_ROWS, width),
        "hidden": (HIDDEN, width // 2),
        "hidden_bias": (HIDDEN,),
        "heads": (HEADS, HIDDEN),
        "head_bias": (HEADS,),
    }


cdef class Network:
    """A net, from its 16-bit little-endian weights and the rules that it was trained under."""

    cdef bytearray memory
    cdef Net net

    def __cinit__(self, int width, trained_under, bytes weights not None):
        cdef const uint8_t* stored = weights
        cdef Py_ssize_t index
        cdef Rules rules
        require(width in WIDTHS, "a width in whole tiles")
        read_rules(&rules, trained_under)
        self.net.width, self.net.at, self.net.sigmoid = width, lay_out(width), sigmoid
        self.net.most_drops_left = min(rules.first_drops, MOST_DROPS_SEEN)
        disc_odds(self.net.odds, &rules)
        require(len(weights) == 2 * self.net.at.end, "all of a net's weights")
        self.memory = bytearray(len(weights) + 64)
        self.net.weights = <int16_t*>cache_aligned(self.memory)
        for index in range(self.net.at.end):
            self.net.weights[index] = <int16_t>(stored[2 * index] | (stored[2 * index + 1] << 8))

    def weights(self):
        cdef bytearray stored = bytearray(2 * self.net.at.end)
        cdef Py_ssize_t index
        for index in range(self.net.at.end):
            store_bytes(<uint8_t*><char*>stored + 2 * index, <uint16_t>self.net.weights[index], 2)
        return bytes(stored)


cdef void begin_evaluating(
    Evaluator* evaluator, Network network, const Rules* rules, bint hostile
) noexcept:
    open_evaluator(evaluator, &network.net, rules, hostile)


def net_value(Network network not None, position, bint hostile):
    """The net's own estimate of the drops to come."""
    cdef Position now
    cdef Rules rules
    cdef Evaluator evaluator
    read_position(&now, &rules, position)
    begin_evaluating(&evaluator, network, &rules, hostile)
    return value_position(&evaluator, &now) / <double>ONE_DROP


def is_evil_disc(position):
    """Whether the evil dealer might have dealt the disc in hand."""
    cdef Position now
    cdef Rules rules
    read_position(&now, &rules, position)
    require(now.disc, "a disc in hand")
    return holds_evil_disc(&now, &rules)


def expert_values(Network network not None, position, int depth, int malice, bint hostile):
    """The drops that each open column is expected to last.

    `malice` is the dealer's, in percent. A `hostile` one chooses what the net thinks worst.
    """
    cdef Position now
    cdef Rules rules
    cdef bytearray memory = bytearray(sizeof(Trial) + 64)  # zeros, so its memo is empty
    cdef Trial* trial = <Trial*>cache_aligned(memory)
    cdef Race race
    read_position(&now, &rules, position)
    require(now.disc and 0 < depth <= MOST_DEPTH, "a disc in hand and a depth")
    require(0 <= malice <= 100, "a malice in percent")
    begin_evaluating(&trial.evaluator, network, &rules, hostile)
    trial.evaluator.malice = malice
    start_budget(&trial.budget, None)
    with nogil:
        value_columns(trial, &race, &now, depth)
    return {
        column: race.values[column] / <double>ONE_DROP
        for column in range(SIZE) if race.values[column] != FULL_COLUMN
    }


include "nemesis.pxi"

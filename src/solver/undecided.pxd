# A board whose opened grays have no number yet.
#
# Each is a blank, with the set of numbers that it may still be. A wave asks of a blank only whether
# it pops, so it branches two ways, not seven, and either way narrows the set.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from rules.bits cimport CELLS, Plane, lowest_cell, lowest_index
from rules.board cimport (
    BOARD_PLANES, FILLED, blanks, measure_heights, measure_runs, number_at, write_number,
)
from rules.rules cimport NUMBERS
from rules.turn cimport TURN_WORDS
from rules.waves cimport fall, hit_neighbours, matches_given

ctypedef struct Node:
    Plane turn[TURN_WORDS]
    uint8_t sets[CELLS]  # a set a blank, in bit order, which falls and rises both keep

ctypedef struct Wave:
    Plane certain          # the discs that pop, whatever the blanks are
    Plane optional         # the blanks that pop if the dealer wishes
    uint8_t misses[CELLS]  # for each blank, what it may be if it stays


cdef inline void begin_node(Node* node, const Plane* board) noexcept nogil:
    """Take a board, whose blanks may be any number. Its turn has yet to begin."""
    memcpy(node.turn, board, BOARD_PLANES * sizeof(Plane))
    memset(node.sets, NUMBERS, CELLS)


cdef inline void find_wave(Wave* wave, Node* node) noexcept nogil:
    cdef Plane[3] run, height
    measure_runs(node.turn[FILLED], &run[0])
    measure_heights(node.turn[FILLED], &height[0])
    wave.certain, wave.optional = matches_given(&node.turn[0], &run[0], &height[0]), 0
    cdef Plane unseen = blanks(&node.turn[0]), cell
    cdef int blank = 0, index, fits
    while unseen:
        cell, index = lowest_cell(unseen), lowest_index(unseen)
        fits = (1 << number_at(run, index)) | (1 << number_at(height, index))
        wave.misses[blank] = node.sets[blank] & ~fits
        wave.certain |= 0 if wave.misses[blank] else cell
        wave.optional |= cell if node.sets[blank] & fits else 0
        unseen ^= cell
        blank += 1
    wave.optional &= ~wave.certain


cdef inline void play_wave(Node* after, Node* node, const Wave* wave, Plane popped) noexcept nogil:
    """Pop the wave's certain discs and any of its optional ones, which may be none at all."""
    cdef Plane[TURN_WORDS] turn
    memcpy(turn, node.turn, sizeof(turn))
    cdef Plane unseen = blanks(&turn[0]), opened = 0, cell
    if popped:
        opened = hit_neighbours(&turn[0], popped)
        fall(&turn[0], popped)
    memcpy(after.turn, turn, sizeof(turn))

    cdef int old = 0, new = 0
    unseen |= opened
    while unseen:
        cell = lowest_cell(unseen)
        after.sets[new] = NUMBERS if cell & opened else wave.misses[old]
        old += not (cell & opened)
        new += not (cell & popped)
        unseen ^= cell


cdef inline void decide_first(Node* after, Node* node, int number) noexcept nogil:
    """Give the first blank this number."""
    after[0] = node[0]
    write_number(&after.turn[0], lowest_cell(blanks(&node.turn[0])), <Plane>number)
    memcpy(after.sets, &node.sets[1], CELLS - 1)

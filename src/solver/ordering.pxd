# Which disc and column to try first. This sets the search's speed, and never its answer.

from libc.string cimport memcpy

from rules.bits cimport SIZE, Plane, column_cells, lowest_index
from rules.board cimport burden, landing_cells
from rules.rules cimport Rules
from rules.turn cimport TURN_WORDS, finish_turn, land, where_lost

cdef enum:
    FACES = 9  # the length of an array that is indexed by disc
    FATAL = 1 << 20
    CLOSED = 1 << 21
    WEIGHING_WORK = 40  # in waves

ctypedef struct Choices:
    int costs[FACES][SIZE]  # to the player
    int least[FACES]


cdef inline void weigh_choices(
    Choices* choices, Plane* before, int discs, const Rules* rules
) noexcept nogil:
    """Play each disc in each column, with no blank popping."""
    cdef Plane[TURN_WORDS] turn
    cdef Plane cell
    cdef int disc, column, cost
    while discs:
        disc = lowest_index(discs)
        discs &= discs - 1
        choices.least[disc] = CLOSED
        for column in range(SIZE):
            cell, cost = landing_cells(before) & column_cells(column), CLOSED
            if cell:
                memcpy(turn, before, sizeof(turn))
                land(&turn[0], cell, <Plane>disc)
                finish_turn(&turn[0], rules)
                cost = FATAL if where_lost(&turn[0]) else <int>burden(&turn[0])
            choices.costs[disc][column] = cost
            choices.least[disc] = min(choices.least[disc], cost)


cdef inline int next_disc(const Choices* choices, int discs, int favourite) noexcept nogil:
    cdef int disc, best = lowest_index(discs)
    if (discs >> favourite) & 1:
        return favourite
    for disc in range(best + 1, FACES):
        if (discs >> disc) & 1 and choices.least[disc] > choices.least[best]:
            best = disc
    return best


cdef inline Plane take_column(Choices* choices, int disc) noexcept nogil:
    """The cells of the cheapest column not yet taken, or 0."""
    cdef int* costs = choices.costs[disc]
    cdef int column, best = 0
    for column in range(1, SIZE):
        if costs[column] < costs[best]:
            best = column
    if costs[best] == CLOSED:
        return 0
    costs[best] = CLOSED
    return column_cells(best)

# Which disc and column to try first. This sets the search's speed, and never its answer.
#
# The player's best try is the column with the smallest proof that it holds, and the dealer's is the
# disc whose best column is worst.

from rules.bits cimport (
    ALL_CELLS, BOTTOM_ROW, LANES, SIZE, TOP_ROW, Lanes, Plane, blend, column_cells, count,
    in_every_lane, lowest_index, where_zero,
)
from rules.board cimport (
    CRACKED, FILLED, FOURS, ONES, TWOS, blanks, landing_cells, measure_heights, squared_heights,
)
from rules.rules cimport Rules
from rules.turn cimport TURN_WORDS, finish_turn, land, where_lost
from rules.waves cimport differs

cdef enum:
    FACES = 9  # the length of an array that is indexed by disc
    COLUMN_LANES = 8  # the columns, rounded up to whole vectors
    WEIGHING_WORK = 5  # for one disc, in waves

cdef enum:
    NEUTRAL = 1 << 12  # keeps a cost above zero
    FATAL = 1 << 20    # unless some blank has to pop
    CLOSED = 1 << 21   # full, fatal for certain, or tried already

ctypedef struct Choices:
    Plane costs[FACES][COLUMN_LANES]  # to the player
    Plane least[FACES]


cdef inline void weigh_disc(
    Choices* choices, Plane* before, int disc, Plane headroom, bint is_last, const Rules* rules
) noexcept nogil:
    """Play the disc in each column, with no blank popping."""
    cdef Lanes[TURN_WORDS] turn
    cdef Plane[COLUMN_LANES] cells
    cdef Plane* costs = choices.costs[disc]
    cdef Lanes cell, unseen, cost, of_loss, closed = in_every_lane(CLOSED)
    cdef int column, word, vector
    for column in range(COLUMN_LANES):
        cells[column] = landing_cells(before) & column_cells(column)
    for vector in range((SIZE + LANES - 1) // LANES):
        cell = (<Lanes*>cells)[vector]
        for word in range(TURN_WORDS):
            turn[word] = in_every_lane(before[word])
        land(&turn[0], cell, in_every_lane(disc))
        finish_turn(&turn[0], rules)
        unseen = blanks(&turn[0])
        of_loss = blend(where_zero(unseen), closed, in_every_lane(FATAL))
        cost = count(unseen) if is_last else cost_of_board(turn, headroom)
        cost = blend(where_lost(&turn[0]), of_loss, cost)
        (<Lanes*>costs)[vector] = blend(where_zero(cell), closed, cost)
    choices.least[disc] = costs[0]
    for column in range(1, SIZE):
        choices.least[disc] = min(choices.least[disc], costs[column])


cdef inline Lanes cost_of_board(Lanes* board, Plane headroom) noexcept nogil:
    """The weights were fitted to the work of solving positions of simple against evil."""
    cdef Lanes filled = board[FILLED]
    cdef Lanes[3] height, next_height
    measure_heights(filled, &height[0])
    measure_heights(((filled << 1) | BOTTOM_ROW) & ALL_CELLS, &next_height[0])
    cdef Lanes can_pop = exceeds(board, height)  # once their column has grown
    cdef Lanes will_pop = can_pop & ~differs(board, &next_height[0])  # under the next disc
    cdef Lanes steps = (filled ^ (filled >> 8)) & (ALL_CELLS >> 8)  # where runs end
    return (
        in_every_lane(NEUTRAL)
        + 4 * squared_heights(filled)
        + 30 * count(filled & headroom)
        + 40 * count(filled & TOP_ROW)
        + 40 * count(blanks(board))  # a proof must answer each number under them
        + 30 * count(board[CRACKED])
        - 20 * count(can_pop)
        - 8 * count(will_pop)
        - 6 * count(steps)
    )


cdef inline Lanes exceeds(Lanes* a, Lanes* b) noexcept nogil:
    """The cells where the number that three planes spell is greater in `a`."""
    cdef Lanes greater = a[ONES] & ~b[ONES]
    greater = blend(a[TWOS] ^ b[TWOS], a[TWOS], greater)
    return blend(a[FOURS] ^ b[FOURS], a[FOURS], greater)


cdef inline int worst_disc(const Choices* choices, int discs) noexcept nogil:
    cdef int disc, worst = lowest_index(discs)
    for disc in range(worst + 1, FACES):
        if (discs >> disc) & 1 and choices.least[disc] > choices.least[worst]:
            worst = disc
    return worst


cdef inline Plane take_column(Choices* choices, int disc) noexcept nogil:
    """The cells of the cheapest column that is not closed, which closes it, or 0."""
    cdef Plane* costs = choices.costs[disc]
    cdef int column, best = 0
    for column in range(1, SIZE):
        if costs[column] < costs[best]:
            best = column
    if costs[best] == CLOSED:
        return 0
    costs[best] = CLOSED
    return column_cells(best)

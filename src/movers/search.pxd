# The evil dealer's exact search: the least that a turn can be worth, whatever its grays show.
#
# An opened gray stays a blank, with the set of numbers that it may still be. A wave asks of it
# only whether it pops, so it branches two ways, not seven. One blank is the one asked about: the
# disc to deal, or the gray to reveal. A leaf counts for each number that this blank may still be,
# so one search values all seven. docs/dealers.md says why the cuts lose nothing.

from libc.stdint cimport INT64_MAX, int64_t, uint8_t

from movers.budget cimport WorkBudget, begin_decision, spend_on_decision
from movers.taste cimport Taste, usual_taste, value_by_taste
from rules.bits cimport (
    CELLS, LANES, SIZE, Lanes, Plane, Word, blend, lanes_signs, lowest_cell, lowest_index, popcount,
    spread, where_zero,
)
from rules.board cimport FILLED, SOLID_DIGIT, blanks, measure_heights, measure_runs, number_at
from rules.position cimport Position, begin_drop, landing_cell
from rules.rules cimport GRAY_DISC, NUMBERS, Rules
from rules.turn cimport RISE_DUE, TURN_WORDS, burst, rise
from rules.waves cimport fall, matches_given

cdef extern from *:
    const int64_t UNBOUNDED "(1LL << 60)"  # beyond any value, yet safe to subtract

cdef enum:
    FACES = 9  # the length of an array that is indexed by disc
    ASKED = 1  # in place of a set: this blank's is Node.asked
    FIRST_PROBE = 200  # waves

cdef enum:
    DONE, GAVE_UP

ctypedef struct Node:
    Plane turn[TURN_WORDS]
    int asked               # the discs that the blank asked about may be
    uint8_t sets[CELLS]     # a set a blank, in bit order, which falls and rises both keep

ctypedef struct Search:
    int64_t least[FACES]    # the least value found so far
    const int64_t* enough   # a value this low settles its disc: another column is as good
    int unsettled           # the discs that have no such value yet
    int64_t give_up_at
    const Taste* taste
    const Rules* rules
    WorkBudget* budget


cdef inline int64_t value_if_quiet(const Search* search, const Node* node) noexcept nogil:
    """The turn's value if nothing more pops. Pops only raise it, so this is a floor."""
    cdef Plane[TURN_WORDS] turn
    cdef int word
    for word in range(TURN_WORDS):
        turn[word] = node.turn[word]
    rise(&turn[0], search.rules)
    return value_by_taste(search.taste, turn)


cdef inline int improvable(const Search* search, int64_t floor) noexcept nogil:
    """The discs whose value could still be lowered by a turn worth `floor` or more."""
    return search.unsettled & above(search.least, floor)


cdef inline Lanes* by_vector(const int64_t* values) noexcept nogil:
    """The values of discs 1 to 8, as whole vectors."""
    return <Lanes*>&values[1]


cdef inline int above(const int64_t* values, int64_t floor) noexcept nogil:
    """The discs whose value is more than `floor`."""
    cdef int vector, discs = 0
    cdef Lanes shortfall
    for vector in range((FACES - 1) // LANES):
        shortfall = <Word>floor - by_vector(values)[vector]
        discs |= lanes_signs(shortfall) << (LANES * vector)
    return discs << 1


cdef inline void record(Search* search, int discs, int64_t value) noexcept nogil:
    cdef int64_t[FACES] bits = [1, 2, 4, 8, 16, 32, 64, 128, 256]
    cdef Lanes* least = by_vector(search.least)
    cdef Lanes others
    cdef int vector
    for vector in range((FACES - 1) // LANES):
        others = where_zero(by_vector(bits)[vector] & <Word>discs)
        least[vector] = blend(others, least[vector], spread(others, <Word>value))
    search.unsettled &= ~(discs & above(search.enough, value - 1))


cdef inline int explore(Search* search, Node* node) except -1 nogil:
    """Search on from a board whose discs have fallen."""
    cdef Plane[3] run, height
    cdef uint8_t[CELLS] fits  # for each blank, the numbers with which it would pop
    measure_runs(node.turn[FILLED], &run[0])
    measure_heights(node.turn[FILLED], &height[0])
    cdef Plane certain = matches_given(&node.turn[0], &run[0], &height[0]), optional = 0
    cdef Plane unseen = blanks(&node.turn[0]), cell
    cdef int blank = 0, index, numbers
    while unseen:
        cell, index = lowest_cell(unseen), lowest_index(unseen)
        numbers = node.asked if node.sets[blank] == ASKED else node.sets[blank]
        fits[blank] = numbers & ((1 << number_at(run, index)) | (1 << number_at(height, index)))
        certain |= cell if fits[blank] == numbers else 0
        optional |= cell if fits[blank] else 0
        unseen ^= cell
        blank += 1
    return branch(search, node, fits, certain, optional & ~certain)


cdef inline int branch(
    Search* search, Node* node, const uint8_t* fits, Plane popped, Plane optional
) except -1 nogil:
    """Search the wave of just the `popped` discs, then those that add some `optional` blanks."""
    spend_on_decision(search.budget, 1)
    if search.budget.work > search.give_up_at:
        return GAVE_UP
    cdef Node child
    pop_into_child(&child, node, fits, popped, search.rules)
    cdef int64_t floor = value_if_quiet(search, &child)
    child.asked &= improvable(search, floor)
    if child.asked:
        if popped or (child.turn[RISE_DUE] and rise(&child.turn[0], search.rules)):
            if explore(search, &child) == GAVE_UP:
                return GAVE_UP
        else:
            record(search, child.asked, floor)
    cdef Plane cell
    while optional and (node.asked & improvable(search, floor)):
        cell = lowest_cell(optional)
        optional ^= cell
        if branch(search, node, fits, popped | cell, optional) == GAVE_UP:
            return GAVE_UP
    return DONE


cdef inline void pop_into_child(
    Node* child, Node* node, const uint8_t* fits, Plane popped, const Rules* rules
) noexcept nogil:
    """Pop these discs. A blank that stays cannot be a number that would have popped."""
    cdef Plane[TURN_WORDS] turn
    cdef int word
    for word in range(TURN_WORDS):
        turn[word] = node.turn[word]
    cdef Plane unseen = blanks(&turn[0]), opened = 0, cell
    if popped:
        opened = burst(&turn[0], popped, rules)
        fall(&turn[0], popped)
    for word in range(TURN_WORDS):
        child.turn[word] = turn[word]

    cdef int before = 0, after = 0
    child.asked = node.asked
    unseen |= opened
    while unseen:
        cell = lowest_cell(unseen)
        unseen ^= cell
        if cell & opened:
            child.sets[after] = NUMBERS
        else:
            if node.sets[before] == ASKED:
                child.asked &= fits[before] if cell & popped else ~fits[before]
            child.sets[after] = node.sets[before] & ~fits[before]
            before += 1
        after += not (cell & popped)


cdef inline void begin_search(
    Search* search,
    const int64_t* enough,
    const Taste* taste,
    const Rules* rules,
    WorkBudget* budget,
) noexcept nogil:
    cdef int disc
    for disc in range(FACES):
        search.least[disc] = UNBOUNDED
    search.enough = enough
    search.unsettled = NUMBERS | GRAY_DISC
    search.give_up_at = INT64_MAX
    search.taste = taste
    search.rules = rules
    search.budget = budget


cdef inline int search_column(Search* search, Position position, int column) except -1 nogil:
    """Value a drop in this column for every disc that the rules deal."""
    cdef Node node
    cdef Plane cell = landing_cell(&position, column)
    cdef int disc
    for disc in range(1, FACES):  # other columns may have finished since the last try
        search.unsettled &= ~((search.least[disc] <= search.enough[disc]) << disc)
    node.asked = search.rules.discs & NUMBERS
    node.sets[0] = ASKED
    if node.asked:
        position.disc = 0  # lands as a blank
        begin_drop(&node.turn[0], &position, cell)
        if explore(search, &node) == GAVE_UP:
            return GAVE_UP
    node.asked = search.rules.discs & GRAY_DISC
    if node.asked:
        position.disc = SOLID_DIGIT
        begin_drop(&node.turn[0], &position, cell)
        return explore(search, &node)
    return DONE


cdef inline int value_discs_by_taste(
    int64_t* values, Position* position, const Taste* taste, const Rules* rules, WorkBudget* budget
) except -1 nogil:
    """Give each disc that the rules deal the value of its best column.

    The columns take turns, with a growing allowance. The easy ones finish first, and their values
    usually cut the hard ones short.
    """
    cdef Search[SIZE] searches
    cdef int64_t allowance = FIRST_PROBE
    cdef int disc, column, unfinished = 0
    begin_decision(budget)
    for disc in range(FACES):
        values[disc] = -UNBOUNDED
    for column in range(SIZE):
        begin_search(&searches[column], values, taste, rules, budget)
        unfinished |= (landing_cell(position, column) != 0) << column
    while unfinished:
        for column in range(SIZE):
            if not (unfinished & (1 << column)):
                continue
            searches[column].give_up_at = budget.work + allowance
            if search_column(&searches[column], position[0], column) == DONE:
                unfinished ^= 1 << column
                for disc in range(1, FACES):
                    values[disc] = max(values[disc], searches[column].least[disc])
        allowance *= 4
    return 0


cdef inline int value_discs(
    int64_t* values, Position* position, const Rules* rules, WorkBudget* budget
) except -1 nogil:
    cdef Taste taste = usual_taste()
    return value_discs_by_taste(values, position, &taste, rules, budget)


cdef inline int value_reveals(
    int64_t* values,
    const Plane* turn,
    Plane popped,
    Plane cell,
    const Taste* taste,
    const Rules* rules,
    WorkBudget* budget,
) except -1 nogil:
    """Value each number for the opened gray at `cell`, in a wave that has yet to fall."""
    cdef Node node
    cdef Search search
    cdef int index
    for index in range(TURN_WORDS):
        node.turn[index] = turn[index]
    cdef Plane unseen = blanks(&node.turn[0])
    for index in range(popcount(unseen)):
        node.sets[index] = NUMBERS
    node.sets[popcount(unseen & (cell - 1))] = ASKED
    node.asked = NUMBERS
    fall(&node.turn[0], popped)

    begin_decision(budget)
    for index in range(FACES):
        values[index] = -UNBOUNDED
    begin_search(&search, values, taste, rules, budget)
    explore(&search, &node)
    for index in range(1, FACES):
        values[index] = search.least[index]
    return 0

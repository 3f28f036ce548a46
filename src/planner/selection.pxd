# Which lines go on.
#
# A full board is a chain in the making, and an empty one has just been paid for its chain. No rank
# compares the two well, so lines that build chains compete only within a class: those that hold as
# many discs.

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memset

from planner.lines cimport IN_PLAY, Line
from rules.bits cimport CELLS, Word, popcount
from rules.board cimport FILLED

cdef enum:
    CLASSES = CELLS  # a board in play has an empty cell
    PLACES_A_CANDIDATE = 2  # in the table that finds equal lines

ctypedef struct Candidate:
    int64_t rank
    Word key
    uint32_t line


cdef inline int select_lines(
    Candidate* candidates, uint32_t* table, const Line* lines, int count, int width, bint by_class
) noexcept nogil:
    """Put at most `width` of the lines in play at the front of `candidates`; return how many."""
    cdef int[CLASSES] starts, sizes, shares
    cdef int discs, place, kept = 0
    sort_into_classes(candidates, starts, sizes, lines, count, by_class)
    for discs in range(CLASSES):
        sizes[discs] = merge_equals(candidates + starts[discs], sizes[discs], table)
    share_out(shares, sizes, width)
    for discs in range(CLASSES):
        bring_best_forward(candidates + starts[discs], sizes[discs], shares[discs])
        for place in range(shares[discs]):
            candidates[kept + place] = candidates[starts[discs] + place]
        kept += shares[discs]
    return kept


cdef inline void sort_into_classes(
    Candidate* candidates, int* starts, int* sizes, const Line* lines, int count, bint by_class
) noexcept nogil:
    cdef int index, discs, start = 0
    memset(sizes, 0, CLASSES * sizeof(int))
    for index in range(count):
        if lines[index].fate == IN_PLAY:
            sizes[class_of(&lines[index], by_class)] += 1
    for discs in range(CLASSES):
        starts[discs] = start
        start += sizes[discs]
        sizes[discs] = 0
    for index in range(count):
        if lines[index].fate == IN_PLAY:
            discs = class_of(&lines[index], by_class)
            candidates[starts[discs] + sizes[discs]] = Candidate(
                lines[index].rank, lines[index].key, index
            )
            sizes[discs] += 1


cdef inline int class_of(const Line* line, bint by_class) noexcept nogil:
    return popcount(line.position.board[FILLED]) if by_class else 0


cdef inline int merge_equals(Candidate* candidates, int count, uint32_t* table) noexcept nogil:
    """Keep the best of each key, and return how many that leaves."""
    cdef Word places = PLACES_A_CANDIDATE * <Word>count, place
    cdef Candidate candidate
    cdef int index, kept = 0
    memset(table, 0, places * sizeof(uint32_t))  # each is 0, or a kept candidate's index plus 1
    for index in range(count):
        candidate = candidates[index]
        place = ((candidate.key >> 32) * places) >> 32
        while table[place] and candidates[table[place] - 1].key != candidate.key:
            place = place + 1 if place + 1 < places else 0
        if not table[place]:
            candidates[kept] = candidate
            kept += 1
            table[place] = kept
        elif candidate.rank > candidates[table[place] - 1].rank:
            candidates[table[place] - 1] = candidate
    return kept


cdef inline void share_out(int* shares, const int* sizes, int width) noexcept nogil:
    """Equal shares, but what a small class cannot use goes to the others. The emptiest go first."""
    cdef int discs, more, given, wanting = CLASSES
    memset(shares, 0, CLASSES * sizeof(int))
    while width and wanting:
        more, wanting = max(1, width // wanting), 0
        for discs in range(CLASSES):
            given = min(more, sizes[discs] - shares[discs], width)
            shares[discs] += given
            width -= given
            wanting += shares[discs] < sizes[discs]


cdef inline void bring_best_forward(Candidate* candidates, int count, int wanted) noexcept nogil:
    """Quickselect."""
    cdef int low = 0, high = count, middle
    while low < wanted < high:
        middle = low + partition(candidates + low, high - low)
        if middle < wanted:
            low = middle + 1
        else:
            high = middle


cdef inline int partition(Candidate* candidates, int count) noexcept nogil:
    """Put those that beat the middle one before it, with no branch, and return its place."""
    cdef Candidate pivot = candidates[count // 2], other
    cdef int index, ahead = 0
    candidates[count // 2] = candidates[count - 1]
    for index in range(count - 1):
        other = candidates[index]
        candidates[index] = candidates[ahead]
        candidates[ahead] = other
        ahead += (other.rank > pivot.rank) | ((other.rank == pivot.rank) & (other.key > pivot.key))
    candidates[count - 1] = candidates[ahead]
    candidates[ahead] = pivot
    return ahead

# A beam search, a drop at a time: each line gets a child in every column, and the best go on.
#
# The child of line i in column c is children[7 * i + c], whichever thread made it. So the plan
# does not depend on how the work was shared.

from libc.stdint cimport int64_t, uint32_t

from planner.foresight cimport Foresight
from planner.lines cimport CUT_SHORT, GAME_LOST, IN_PLAY, LONGEST_GAME, Line, Objective
from planner.selection cimport Candidate, select_lines
from planner.trail cimport Trail, extend, prune
from rules.bits cimport SIZE
from rules.rules cimport Rules
from rules.steps cimport Lineage

ctypedef struct Ending:  # of a line that is a plan
    int64_t score
    int drops
    bint lost
    uint32_t tip

ctypedef struct Beam:
    Objective objective
    bint builds_chains  # for points, with foresight
    int width
    int size
    int drops      # of the game, in each line
    int last_drop
    Line* lines
    Line* children
    Lineage* lineages  # of both, where grays carry no numbers
    Lineage* child_lineages
    uint32_t* tips     # each line's in the trail, and room for one more
    uint32_t* next_tips
    Candidate* candidates
    uint32_t* table
    Trail trail
    Ending best        # of the lines that have ended; its score is -1 until one has
    Rules rules
    Foresight foresight


cdef inline void set_fate(Line* child, bint lost, const Beam* beam) noexcept nogil:
    if lost:
        child.fate = GAME_LOST
    elif child.position.disc and beam.drops + 1 < beam.last_drop:
        child.fate = IN_PLAY
    else:
        child.fate = CUT_SHORT


cdef inline bint is_better(Ending ending, Ending other, Objective objective) noexcept nogil:
    if objective != LONGEST_GAME and ending.score != other.score:
        return ending.score > other.score
    if ending.drops != other.drops:
        return ending.drops > other.drops
    if ending.lost != other.lost:
        return other.lost
    return ending.score > other.score


cdef inline void advance(Beam* beam) noexcept nogil:
    """Let the best children take their parents' place. The trail needs room for `width` + 1."""
    cdef int place, child, children = SIZE * beam.size
    beam.drops += 1
    note_best_ending(beam)
    beam.size = select_lines(
        beam.candidates, beam.table, beam.children, children, beam.width, beam.builds_chains
    )
    for place in range(beam.size):
        child = beam.candidates[place].line
        beam.lines[place] = beam.children[child]
        beam.next_tips[place] = extend(&beam.trail, beam.tips[child // SIZE], child % SIZE)
        if beam.lineages:
            beam.lineages[place] = beam.child_lineages[child]
    beam.tips, beam.next_tips = beam.next_tips, beam.tips


cdef inline void note_best_ending(Beam* beam) noexcept nogil:
    cdef Ending ending
    cdef const Line* line
    cdef int child, best_child = -1
    for child in range(SIZE * beam.size):
        line = &beam.children[child]
        if line.fate == CUT_SHORT or line.fate == GAME_LOST:
            ending = Ending(line.score, beam.drops, line.fate == GAME_LOST, 0)
            if is_better(ending, beam.best, beam.objective):
                beam.best, best_child = ending, child
    if best_child >= 0:
        beam.best.tip = extend(&beam.trail, beam.tips[best_child // SIZE], best_child % SIZE)


cdef inline Ending best_so_far(const Beam* beam) noexcept nogil:
    """Of the lines that have ended, and those in play as they stand."""
    cdef Ending ending, best = beam.best
    cdef int place
    for place in range(beam.size):
        ending = Ending(beam.lines[place].score, beam.drops, False, beam.tips[place])
        if is_better(ending, best, beam.objective):
            best = ending
    return best


cdef inline void prune_trail(Beam* beam) noexcept nogil:
    beam.tips[beam.size] = beam.best.tip
    prune(&beam.trail, beam.tips, beam.size + 1)
    beam.best.tip = beam.tips[beam.size]

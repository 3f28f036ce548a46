# Learning from games, by TD(lambda).
#
# The target for a drop is what the net thought of the column that was chosen, corrected by a
# td_lambda share of each later surprise. A surprise is measured against the head of the disc that
# came, and after the reveals, so the dealer's luck is in none of them.

from libc.stdint cimport int32_t

from learned.evaluator cimport (
    SAMPLES, Choice, Evaluator, Samples, appraise, begin_choice, best_of, draw_samples,
    glance_everywhere, look_closer, mirror, opens_grays, play_sample,
)
from learned.gradient cimport Descent, add_gradient, descend
from learned.net cimport HEADS, ONE_DROP, Net, begin_reading
from rules.bits cimport ONE, SIZE, Plane
from rules.board cimport blanks
from rules.luck cimport draw, draw_below, fair_disc
from rules.position cimport Position, landing_cell

cdef enum:
    LONGEST_GAME = 2048  # it is cut short there, and the net's value stands in for the rest
    LARGEST_POOL = 1 << 15
    DEALER_STRAYS = 4    # in the two-player game, one disc in so many is random
    PLAYER_STRAYS = 16   # and one column

ctypedef struct Example:
    Position position
    float drops

ctypedef struct Transition:  # one drop of a game, in drops
    Position position  # it holds no disc if the dealer is one that the net cannot foresee
    Position glanced   # what the drop led to, with blanks
    float foreseen     # the net's value of `position`
    float found        # of the best column
    float chosen       # of the column chosen
    float reached      # of the position that it really led to, this drop included
    bint strayed

ctypedef struct Learner:
    Net* net
    Evaluator evaluator
    Descent descent
    Plane stream
    float td_lambda  # lambda
    int batch
    int in_batch
    int pool_size
    Example pool[LARGEST_POOL]  # they wait in no order, so that a batch has many games in it
    Transition transitions[LONGEST_GAME]


cdef inline int play_episode(Learner* learner, Position position) noexcept nogil:
    """Play a game against the random dealer, or against the net itself. Returns its drops."""
    cdef Evaluator* evaluator = &learner.evaluator
    cdef Transition* transition
    cdef Choice choice
    cdef Samples hidden
    cdef int column, best, drops = 0
    begin_reading(&evaluator.reader, learner.net)
    appraise(evaluator, &position)
    while position.drops_left and drops < LONGEST_GAME:
        transition = &learner.transitions[drops]
        drops += 1
        position.disc = next_disc(learner)
        transition.position = position
        transition.foreseen = evaluator.reader.heads[position.disc - 1] / <float>ONE_DROP

        draw_samples(&hidden, &learner.stream)
        glance_everywhere(evaluator, &choice, &position, &hidden)
        best = best_of(choice.values)
        column = stray(learner, &position, best)
        transition.strayed = column != best
        transition.glanced = choice.after[column]
        transition.found = transition.chosen = settled_value(evaluator, &choice, column, &hidden)
        if transition.strayed:
            transition.found = settled_value(evaluator, &choice, best, &hidden)

        if opens_grays(&choice, column):
            reveal_grays(learner, &position, column, &hidden)
        else:
            position = choice.after[column]
        if drops % 8 == 0:  # another thread may have changed rows that are in the sums
            begin_reading(&evaluator.reader, learner.net)
        transition.reached = 1 + appraise(evaluator, &position) / <float>ONE_DROP
    return drops


cdef inline float settled_value(
    Evaluator* evaluator, Choice* choice, int column, const Samples* hidden
) noexcept nogil:
    # The column was chosen at a glance, so these samples have had no chance to flatter it.
    if opens_grays(choice, column):
        return look_closer(evaluator, &choice.position, column, hidden) / <float>ONE_DROP
    return choice.values[column] / <float>ONE_DROP


cdef inline int next_disc(Learner* learner) noexcept nogil:
    cdef const int32_t* heads = learner.evaluator.reader.heads
    cdef int head, disc = fair_disc(&learner.stream, learner.evaluator.rules)
    if learner.evaluator.hostile and draw_below(&learner.stream, <Plane>DEALER_STRAYS):
        for head in range(HEADS):
            if learner.net.odds[head] and heads[head] < heads[disc - 1]:
                disc = head + 1
    return disc


cdef inline int stray(Learner* learner, Position* position, int best) noexcept nogil:
    """The column to play. Without luck to vary them, two-player games would all be alike."""
    cdef int column
    if not learner.evaluator.hostile:
        return best
    column = draw_below(&learner.stream, <Plane>(SIZE * PLAYER_STRAYS))
    return column if column < SIZE and landing_cell(position, column) else best


cdef inline void reveal_grays(
    Learner* learner, Position* position, int column, const Samples* hidden
) noexcept nogil:
    cdef Position before = position[0], other
    cdef int sample = draw_below(&learner.stream, <Plane>SAMPLES)
    cdef int32_t value, least = 1 << 30
    play_sample(position, &before, column, hidden.numbers[sample], learner.evaluator.rules)
    if learner.evaluator.hostile and draw_below(&learner.stream, <Plane>DEALER_STRAYS):
        for sample in range(SAMPLES):
            play_sample(&other, &before, column, hidden.numbers[sample], learner.evaluator.rules)
            value = appraise(&learner.evaluator, &other)
            if value < least:
                least, position[0] = value, other


cdef inline void note_transition(
    Learner* learner, Transition* transition, Position* position, int column, Position* reached
) noexcept nogil:
    """Take down a drop that was played against some other dealer."""
    cdef Choice choice
    choice.position = position[0]
    begin_choice(&choice, learner.evaluator.rules)
    transition.position, transition.glanced, transition.strayed = position[0], choice.after[column], False
    transition.position.disc = 0
    begin_reading(&learner.evaluator.reader, learner.net)
    transition.foreseen = appraise(&learner.evaluator, position) / <float>ONE_DROP
    transition.reached = 1 + appraise(&learner.evaluator, reached) / <float>ONE_DROP
    transition.found = transition.chosen = transition.reached


cdef inline void learn_from_episode(Learner* learner, int drops) noexcept nogil:
    """Turn the transitions of a game into examples, from its end backwards."""
    cdef Transition* transition
    cdef float target = 0, surprise = 0
    cdef int index, next_disc = -1
    for index in reversed(range(drops)):
        transition = &learner.transitions[index]
        if next_disc >= 0 and transition.glanced.drops_left and blanks(&transition.glanced.board[0]):
            transition.glanced.disc = next_disc
            learn(learner, &transition.glanced, target + transition.chosen - transition.reached)
        target = transition.found + (0 if transition.strayed else learner.td_lambda * surprise)
        surprise = target - transition.foreseen
        next_disc = transition.position.disc
        learn(learner, &transition.position, target)


cdef inline void learn(Learner* learner, const Position* position, float drops) noexcept nogil:
    """Put an example in the pool, and learn from the one whose place it takes."""
    cdef Example* example = &learner.pool[draw_below(&learner.stream, <Plane>learner.pool_size)]
    if example.position.drops_left:
        if draw(&learner.stream) & ONE:
            mirror(example.position.board)
        add_gradient(&learner.descent, learner.net, &example.position, example.drops)
        learner.in_batch += 1
        if learner.in_batch >= learner.batch:
            learner.in_batch = 0
            descend(&learner.descent, learner.net)
    example.position, example.drops = position[0], drops

# Learning from games, by TD(lambda).
#
# The target for a drop is what the net thought of the column that was chosen, corrected by a
# fading share of each later surprise. A surprise is measured against the head of the disc that
# came, and after the reveals, so the dealer's luck is in none of them.

from libc.stdint cimport int32_t

from bits cimport ONE, SIZE, Plane
from board cimport blanks
from gradient cimport Descent, add_gradient, descend
from luck cimport draw, draw_below, fair_disc
from net cimport DROP, HEADS, Net, begin_reading
from position cimport Position, landing_cell
from prospects cimport (
    SAMPLES, Choice, Deck, Judge, appraise, begin_choice, best_of, glance_everywhere, look_closer,
    mirror, opens_grays, play_sample, shuffle,
)

cdef enum:
    LONGEST_GAME = 2048  # it is cut short there, and the net's value stands in for the rest
    LARGEST_POOL = 1 << 15
    DEALER_STRAYS = 4    # in the two-player game, one disc in so many is random
    PLAYER_STRAYS = 16   # and one column

ctypedef struct Example:
    Position position
    float drops

ctypedef struct Lesson:  # one drop of a game, in drops
    Position position  # it holds no disc if the dealer is one that the net cannot foresee
    Position glanced   # what the drop led to, with blanks
    float foreseen     # the net's value of `position`
    float found        # of the best column
    float chosen       # of the column chosen
    float reached      # of the position that it really led to, this drop included
    bint strayed

ctypedef struct Pupil:
    Net* net
    Judge judge
    Descent descent
    Plane stream
    float fading  # lambda
    int batch
    int in_batch
    int pool_size
    Example pool[LARGEST_POOL]  # they wait in no order, so that a batch has many games in it
    Lesson lessons[LONGEST_GAME]


cdef inline int play_lessons(Pupil* pupil, Position position) noexcept nogil:
    """Play a game against the random dealer, or against the net itself. Returns its drops."""
    cdef Judge* judge = &pupil.judge
    cdef Lesson* lesson
    cdef Choice choice
    cdef Deck deck
    cdef int column, best, drops = 0
    begin_reading(&judge.reader, pupil.net)
    appraise(judge, &position)
    while position.drops_left and drops < LONGEST_GAME:
        lesson = &pupil.lessons[drops]
        drops += 1
        position.disc = next_disc(pupil)
        lesson.position = position
        lesson.foreseen = judge.reader.heads[position.disc - 1] / <float>DROP

        shuffle(&deck, &pupil.stream)
        glance_everywhere(judge, &choice, &position, &deck)
        best = best_of(choice.values)
        column = stray(pupil, &position, best)
        lesson.strayed = column != best
        lesson.glanced = choice.after[column]
        lesson.found = lesson.chosen = settled_value(judge, &choice, column, &deck)
        if lesson.strayed:
            lesson.found = settled_value(judge, &choice, best, &deck)

        if opens_grays(&choice, column):
            reveal_grays(pupil, &position, column, &deck)
        else:
            position = choice.after[column]
        if drops % 8 == 0:  # another thread may have changed rows that are in the sums
            begin_reading(&judge.reader, pupil.net)
        lesson.reached = 1 + appraise(judge, &position) / <float>DROP
    return drops


cdef inline float settled_value(
    Judge* judge, Choice* choice, int column, const Deck* deck
) noexcept nogil:
    # The column was chosen at a glance, so these samples have had no chance to flatter it.
    if opens_grays(choice, column):
        return look_closer(judge, &choice.position, column, deck) / <float>DROP
    return choice.values[column] / <float>DROP


cdef inline int next_disc(Pupil* pupil) noexcept nogil:
    cdef const int32_t* heads = pupil.judge.reader.heads
    cdef int head, disc = fair_disc(&pupil.stream, pupil.judge.rules)
    if pupil.judge.hostile and draw_below(&pupil.stream, <Plane>DEALER_STRAYS):
        for head in range(HEADS):
            if pupil.net.odds[head] and heads[head] < heads[disc - 1]:
                disc = head + 1
    return disc


cdef inline int stray(Pupil* pupil, Position* position, int best) noexcept nogil:
    """The column to play. Without luck to vary them, two-player games would all be alike."""
    cdef int column
    if not pupil.judge.hostile:
        return best
    column = draw_below(&pupil.stream, <Plane>(SIZE * PLAYER_STRAYS))
    return column if column < SIZE and landing_cell(position, column) else best


cdef inline void reveal_grays(
    Pupil* pupil, Position* position, int column, const Deck* deck
) noexcept nogil:
    cdef Position before = position[0], other
    cdef int sample = draw_below(&pupil.stream, <Plane>SAMPLES)
    cdef int32_t value, least = 1 << 30
    play_sample(position, &before, column, deck.numbers[sample], pupil.judge.rules)
    if pupil.judge.hostile and draw_below(&pupil.stream, <Plane>DEALER_STRAYS):
        for sample in range(SAMPLES):
            play_sample(&other, &before, column, deck.numbers[sample], pupil.judge.rules)
            value = appraise(&pupil.judge, &other)
            if value < least:
                least, position[0] = value, other


cdef inline void note_lesson(
    Pupil* pupil, Lesson* lesson, Position* position, int column, Position* reached
) noexcept nogil:
    """Take down a drop that was played against some other dealer."""
    cdef Choice choice
    choice.position = position[0]
    begin_choice(&choice, pupil.judge.rules)
    lesson.position, lesson.glanced, lesson.strayed = position[0], choice.after[column], False
    lesson.position.disc = 0
    begin_reading(&pupil.judge.reader, pupil.net)
    lesson.foreseen = appraise(&pupil.judge, position) / <float>DROP
    lesson.reached = 1 + appraise(&pupil.judge, reached) / <float>DROP
    lesson.found = lesson.chosen = lesson.reached


cdef inline void study(Pupil* pupil, int drops) noexcept nogil:
    """Turn the lessons of a game into examples, from its end backwards."""
    cdef Lesson* lesson
    cdef float target = 0, surprise = 0
    cdef int index, next_disc = -1
    for index in reversed(range(drops)):
        lesson = &pupil.lessons[index]
        if next_disc >= 0 and lesson.glanced.drops_left and blanks(&lesson.glanced.board[0]):
            lesson.glanced.disc = next_disc
            learn(pupil, &lesson.glanced, target + lesson.chosen - lesson.reached)
        target = lesson.found + (0 if lesson.strayed else pupil.fading * surprise)
        surprise = target - lesson.foreseen
        next_disc = lesson.position.disc
        learn(pupil, &lesson.position, target)


cdef inline void learn(Pupil* pupil, const Position* position, float drops) noexcept nogil:
    """Put an example in the pool, and learn from the one whose place it takes."""
    cdef Example* example = &pupil.pool[draw_below(&pupil.stream, <Plane>pupil.pool_size)]
    if example.position.drops_left:
        if draw(&pupil.stream) & ONE:
            mirror(example.position.board)
        add_gradient(&pupil.descent, pupil.net, &example.position, example.drops)
        pupil.in_batch += 1
        if pupil.in_batch >= pupil.batch:
            pupil.in_batch = 0
            descend(&pupil.descent, pupil.net)
    example.position, example.drops = position[0], drops

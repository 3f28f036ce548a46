# Where a drop may lead, and what the net makes of it.
#
# A drop that opens grays is looked at in two ways. A glance leaves them blank: the net has learnt
# what a blank is worth, so that takes one reading and has no luck in it. A closer look plays seven
# samples, in which each gray shows each number once.

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memset

from learned.net cimport HEADS, ONE_DROP, Reader, mean_head, read_heads
from movers.players cimport Outcomes, best_column, by_preference, drop_everywhere
from rules.bits cimport BOTTOM_ROW, SIZE, Plane
from rules.board cimport BOARD_PLANES, FOURS, ONES, TWOS, blanks, grays
from rules.luck cimport draw
from rules.position cimport Position, begin_drop, end_drop, landing_cell
from rules.rules cimport Rules
from rules.turn cimport RISE_DUE, TURN_WORDS, rise, settle, turn_value, where_lost

cdef extern from *:
    const Plane CHEQUERS "UINT64_C(0xAA55AA55AA55AA55)"

cdef enum:
    SAMPLES = 7
    FULL_COLUMN = -1  # in place of a value
    BARELY_ALIVE = ONE_DROP + 1  # the least value that is no sure loss

ctypedef struct Samples:  # a number for each cell in each sample; the bits above are the next row's
    Plane numbers[SAMPLES][3]

ctypedef struct Evaluator:
    Reader reader
    const Rules* rules
    bint hostile  # the dealer chooses what is worst, so the least counts in place of the mean

ctypedef struct Choice:  # a disc in hand, and a glance at each column
    Position position
    Position after[SIZE]
    int32_t values[SIZE]  # in drops, this one included
    int64_t worth         # of the best turn, as the evil dealer counts


cdef inline void draw_samples(Samples* hidden, Plane* stream) noexcept nogil:
    """Draw each cell's first number, and step it through the other six.

    A step multiplies by x in the field of eight elements, which visits all but zero. Neighbours
    step opposite ways, so they agree in exactly one sample.
    """
    cdef Plane[3] first
    cdef Plane ones, twos, fours, zeros = ~<Plane>0
    cdef int sample, plane
    first[ONES] = first[TWOS] = first[FOURS] = 0
    while zeros:
        for plane in range(3):
            first[plane] |= draw(stream) & zeros
        zeros = ~(first[ONES] | first[TWOS] | first[FOURS])
    ones, twos, fours = first[ONES], first[TWOS], first[FOURS]
    memset(hidden, 0, sizeof(Samples))
    for sample in range(SAMPLES):
        put_numbers(hidden.numbers[sample], CHEQUERS, ones, twos, fours)
        put_numbers(hidden.numbers[SAMPLES - 1 - sample], ~CHEQUERS, ones, twos, fours)
        ones, twos, fours = fours, ones ^ fours, twos


cdef inline void put_numbers(
    Plane* planes, Plane cells, Plane ones, Plane twos, Plane fours
) noexcept nogil:
    planes[ONES] |= ones & cells
    planes[TWOS] |= twos & cells
    planes[FOURS] |= fours & cells


cdef inline int64_t finish_sample(
    Position* position, Plane* turn, const Plane* numbers, const Rules* rules
) noexcept nogil:
    """Play out the position's turn with these numbers under its grays and blanks, and move on.

    Returns the turn's value.
    """
    cdef int plane
    put_numbers(turn, grays(turn) | blanks(turn), numbers[ONES], numbers[TWOS], numbers[FOURS])
    settle(turn, rules)
    if turn[RISE_DUE] and rise(turn, rules):
        put_numbers(turn, BOTTOM_ROW, numbers[ONES] >> 7, numbers[TWOS] >> 7, numbers[FOURS] >> 7)
        settle(turn, rules)
    for plane in range(3):
        turn[plane] &= ~grays(turn)
    move_on(position, turn, rules)
    return <int64_t>turn_value(turn)


cdef inline int64_t play_sample(
    Position* after, Position* position, int column, const Plane* numbers, const Rules* rules
) noexcept nogil:
    cdef Plane[TURN_WORDS] turn
    after[0] = position[0]
    begin_drop(&turn[0], after, landing_cell(after, column))
    return finish_sample(after, turn, numbers, rules)


cdef inline void move_on(Position* position, Plane* turn, const Rules* rules) noexcept nogil:
    """Move past a finished turn. From here on, no drops left means lost, whatever the cause."""
    end_drop(position, turn, rules)
    if where_lost(turn):
        position.drops_left = 0


cdef inline int32_t appraise(Evaluator* evaluator, Position* position) noexcept nogil:
    """The drops to come when the dealer is to move. The heads stay in the reader."""
    cdef int32_t least = 1 << 30
    cdef int head
    if not position.drops_left:
        memset(evaluator.reader.heads, 0, sizeof(evaluator.reader.heads))
        return 0
    read_heads(&evaluator.reader, position)
    if not evaluator.hostile:
        return mean_head(&evaluator.reader)
    for head in range(HEADS):
        if evaluator.reader.net.odds[head]:
            least = min(least, evaluator.reader.heads[head])
    return least


cdef inline void begin_choice(Choice* choice, const Rules* rules) noexcept nogil:
    """Play the choice's position in each column, with blanks."""
    cdef Outcomes outcomes
    cdef Plane[TURN_WORDS] turn
    cdef int column, word
    drop_everywhere(&outcomes, &choice.position, rules)
    choice.worth = outcomes.values[best_column(outcomes.values)]
    for column in range(SIZE):
        for word in range(TURN_WORDS):
            turn[word] = outcomes.turns[word][column]
        choice.after[column] = choice.position
        move_on(&choice.after[column], turn, rules)


cdef inline bint opens_grays(Choice* choice, int column) noexcept nogil:
    return blanks(&choice.after[column].board[0]) != 0


cdef inline void glance(Evaluator* evaluator, Choice* choice, int column, const Samples* hidden) noexcept nogil:
    cdef Position* after = &choice.after[column]
    if not landing_cell(&choice.position, column):
        choice.values[column] = FULL_COLUMN
    elif not after.drops_left and opens_grays(choice, column):  # a lucky number may yet save it
        choice.values[column] = look_closer(evaluator, &choice.position, column, hidden)
    else:
        choice.values[column] = ONE_DROP + appraise(evaluator, after)


cdef inline void glance_everywhere(
    Evaluator* evaluator, Choice* choice, const Position* position, const Samples* hidden
) noexcept nogil:
    cdef int column
    choice.position = position[0]
    begin_choice(choice, evaluator.rules)
    for column in range(SIZE):
        glance(evaluator, choice, column, hidden)


cdef inline int32_t look_closer(
    Evaluator* evaluator, Position* position, int column, const Samples* hidden
) noexcept nogil:
    """A column's value over seven samples."""
    cdef Position after
    cdef int32_t value, total = 0, least = 1 << 30
    cdef int sample
    for sample in range(SAMPLES):
        play_sample(&after, position, column, hidden.numbers[sample], evaluator.rules)
        value = appraise(evaluator, &after)
        total += value
        least = min(least, value)
    return ONE_DROP + (least if evaluator.hostile else total // SAMPLES)


cdef inline int best_of(const int32_t* values) noexcept nogil:
    cdef int rank, best = by_preference(0)
    for rank in range(1, SIZE):
        best = by_preference(rank) if values[by_preference(rank)] > values[best] else best
    return best


cdef inline int32_t best_value(const int32_t* values) noexcept nogil:
    return values[best_of(values)]


cdef inline int leading_columns(
    int* columns, Choice* choice, int32_t margin, int most
) noexcept nogil:
    """List those within `margin` of the best, best first and without lost ones, and count them."""
    cdef int32_t[SIZE] left = choice.values
    cdef int32_t least = max(best_value(left) - margin, BARELY_ALIVE)
    cdef int count
    for count in range(most):
        columns[count] = best_of(left)
        if left[columns[count]] < least:
            return count
        left[columns[count]] = FULL_COLUMN
    return most


cdef inline void mirror(Plane* board) noexcept nogil:
    cdef Plane mirrored
    cdef int plane, column
    for plane in range(BOARD_PLANES):
        mirrored = 0
        for column in range(SIZE):
            mirrored = mirrored << 8 | board[plane] >> 8 * column & 0xFF
        board[plane] = mirrored

# The nemesis's search: minimax on a net that has learnt the game in which the dealer chooses all.
#
# `ahead` counts the drops to search after the one in hand. Only the few discs, columns and samples
# that the net ranks first are searched further.

from libc.stdint cimport INT32_MAX, int32_t

from learned.evaluator cimport (
    FULL_COLUMN, SAMPLES, Choice, Evaluator, Samples, appraise, best_of, draw_samples,
    finish_sample, glance_everywhere, opens_grays, play_sample,
)
from learned.net cimport HEADS, ONE_DROP
from rules.bits cimport Plane
from rules.board cimport write_number
from rules.position cimport Position
from rules.steps cimport Play
from rules.turn cimport TURN_WORDS
from rules.waves cimport fall

cdef enum:
    DISCS_TRIED = 3
    COLUMNS_TRIED = 3


cdef inline void fixed_samples(Samples* hidden) noexcept nogil:
    cdef Plane stream = 0
    draw_samples(hidden, &stream)


cdef inline int32_t value_disc(
    Evaluator* evaluator, Position* position, const Samples* hidden, int ahead
) noexcept nogil:
    """The best column's value for the disc in hand."""
    cdef Choice choice
    cdef Position[SAMPLES] samples
    cdef int32_t best = 0
    cdef int column, sample
    glance_everywhere(evaluator, &choice, position, hidden)
    for _ in range(COLUMNS_TRIED):
        column = best_of(choice.values)
        if choice.values[column] == FULL_COLUMN:
            break
        choice.values[column] = FULL_COLUMN
        if opens_grays(&choice, column):
            for sample in range(SAMPLES):
                play_sample(&samples[sample], position, column, hidden.numbers[sample], evaluator.rules)
            best = max(best, value_worst_sample(evaluator, samples, hidden, ahead))
        else:
            best = max(best, value_worst_disc(evaluator, &choice.after[column], hidden, ahead))
    return ONE_DROP + best


cdef inline int32_t value_number(
    Evaluator* evaluator,
    const Position* position,
    const Play* play,
    int number,
    const Samples* hidden,
    int ahead,
) noexcept nogil:
    """The value of showing this number to a play that waits for one."""
    cdef Plane[TURN_WORDS] turn
    cdef Position[SAMPLES] samples
    cdef int sample, word
    for sample in range(SAMPLES):
        for word in range(TURN_WORDS):
            turn[word] = play.turn[word]
        write_number(&turn[0], play.cell, <Plane>number)
        fall(&turn[0], play.popped)
        samples[sample] = position[0]
        finish_sample(&samples[sample], turn, hidden.numbers[sample], evaluator.rules)
    return ONE_DROP + value_worst_sample(evaluator, samples, hidden, ahead)


cdef inline int32_t value_worst_sample(
    Evaluator* evaluator, Position* samples, const Samples* hidden, int ahead
) noexcept nogil:
    cdef int32_t[SAMPLES] values
    cdef int sample
    for sample in range(SAMPLES):
        values[sample] = appraise(evaluator, &samples[sample])
    sample = least_of(values, SAMPLES)
    return value_worst_disc(evaluator, &samples[sample], hidden, ahead) if ahead else values[sample]


cdef inline int32_t value_worst_disc(
    Evaluator* evaluator, Position* position, const Samples* hidden, int ahead
) noexcept nogil:
    cdef int32_t[HEADS] heads
    cdef int32_t least = appraise(evaluator, position)
    cdef int head
    if not (ahead and position.drops_left):
        return least
    for head in range(HEADS):
        heads[head] = evaluator.reader.heads[head] if evaluator.rules.discs >> head + 1 & 1 else INT32_MAX
    least = INT32_MAX
    for _ in range(DISCS_TRIED):
        head = least_of(heads, HEADS)
        if heads[head] == INT32_MAX:
            break
        heads[head], position.disc = INT32_MAX, head + 1
        least = min(least, value_disc(evaluator, position, hidden, ahead - 1))
    return least


cdef inline int least_of(const int32_t* values, int length) noexcept nogil:
    cdef int index, least = 0
    for index in range(length):
        least = index if values[index] < values[least] else least
    return least

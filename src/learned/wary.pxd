# The expert's search when it suspects the evil dealer, whose choices it can foresee.
#
# That dealer deals a disc whose best turn is worth least, and shows numbers that keep the turn's
# value least. So only those are searched, and the net's own value stands for the rest.

from libc.stdint cimport INT64_MAX, int32_t, int64_t

from learned.choice cimport Choice, begin_choice, best_value, glance, leading_columns, opens_grays
from learned.evaluator cimport Evaluator, appraise
from learned.net cimport ONE_DROP
from learned.samples cimport SAMPLES, Samples, play_sample
from movers.budget cimport WorkBudget, spend
from rules.bits cimport SIZE, popcount
from rules.position cimport Position
from rules.rules cimport Rules

cdef enum:
    WORK_IN_AN_EVIL_DEAL = 200
    MALICE_FEARED = 70  # percent
    WARY_MARGIN = 2 * ONE_DROP
    WARY_COLUMNS = 2
    WARY_SAMPLES = 2


cdef inline int evil_discs(Choice* choices, Position* position, const Rules* rules) noexcept nogil:
    """Begin a choice for each number, and return the set of the evil ones, judged with blanks."""
    cdef int64_t least = INT64_MAX
    cdef int disc, discs = 0
    for disc in range(1, SIZE + 1):
        choices[disc].position = position[0]
        choices[disc].position.disc = disc
        begin_choice(&choices[disc], rules)
        least = min(least, choices[disc].best_turn)
    for disc in range(1, SIZE + 1):
        discs |= (choices[disc].best_turn == least) << disc
    return discs


cdef inline bint is_evil_disc(Position* position, const Rules* rules) noexcept nogil:
    cdef Choice[SIZE + 1] choices
    return (evil_discs(choices, position, rules) >> position.disc) & 1


cdef inline int32_t value_drop_warily(
    Evaluator* evaluator,
    WorkBudget* budget,
    Choice* choice,
    int column,
    const Samples* samples,
    int ahead,
) except -1 nogil:
    """A column's value, searched `ahead` more drops. `samples` has a set for each of them too."""
    cdef const Samples* later = samples + 1
    cdef Position[SAMPLES] outcomes
    cdef int64_t[SAMPLES] turn_values
    cdef int64_t least = INT64_MAX
    cdef int32_t value, total = 0, correction = 0
    cdef int sample, ties = 0, searched = 0
    if not opens_grays(choice, column):
        return ONE_DROP + value_evil_deal(evaluator, budget, &choice.after[column], later, ahead)
    for sample in range(SAMPLES):
        turn_values[sample] = play_sample(
            &outcomes[sample], &choice.position, column, samples.numbers[sample], evaluator.rules
        )
        least = min(least, turn_values[sample])
    for sample in range(SAMPLES):
        if turn_values[sample] == least:
            value = appraise(evaluator, &outcomes[sample])
            total += value
            ties += 1
            if searched < WARY_SAMPLES:
                correction += value_evil_deal(evaluator, budget, &outcomes[sample], later, ahead)
                correction -= value
                searched += 1
    return ONE_DROP + max(total // ties + correction // searched, 0)


cdef inline int32_t value_evil_deal(
    Evaluator* evaluator, WorkBudget* budget, Position* position, const Samples* samples, int ahead
) except -1 nogil:
    cdef Choice[SIZE + 1] choices
    cdef int64_t evil = 0, fair
    cdef int disc, discs
    if not position.drops_left:
        return 0
    spend(budget, WORK_IN_AN_EVIL_DEAL)
    fair = appraise(evaluator, position)
    discs = evil_discs(choices, position, evaluator.rules)
    for disc in range(1, SIZE + 1):
        if (discs >> disc) & 1:
            evil += value_evil_disc(evaluator, budget, &choices[disc], samples, ahead)
    evil //= popcount(discs)
    return (evil * MALICE_FEARED + fair * (100 - MALICE_FEARED)) // 100


cdef inline int32_t value_evil_disc(
    Evaluator* evaluator, WorkBudget* budget, Choice* choice, const Samples* samples, int ahead
) except -1 nogil:
    cdef int[WARY_COLUMNS] columns
    cdef int32_t best = ONE_DROP
    cdef int column, count
    for column in range(SIZE):
        glance(evaluator, choice, column, samples)
    if ahead == 1:
        return best_value(choice.values)
    count = leading_columns(columns, choice, WARY_MARGIN, WARY_COLUMNS)
    for column in columns[:count]:
        best = max(best, value_drop_warily(evaluator, budget, choice, column, samples, ahead - 1))
    return best

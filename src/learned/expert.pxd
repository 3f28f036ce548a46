# The expert's choice: a race between the columns.
#
# Each round runs a trial of every column that is still in it, on fresh luck. The first rounds are
# shallow, the rest are averaged, and a column drops out once it is clearly behind.
# One drop deep there is nothing to try, and a round is another look at the column itself.
# Against the nemesis there is no luck to average, and each column gets that dealer's own search.

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memset

from learned.choice cimport (
    BARELY_ALIVE, FULL_COLUMN, Choice, best_value, glance_everywhere, look_again, look_closer,
    opens_grays,
)
from learned.evaluator cimport Evaluator
from learned.nemesis cimport fix_samples, value_column
from learned.net cimport ONE_DROP, disc_odds
from learned.samples cimport Samples, draw_samples
from learned.trial cimport Trial, draw_luck, fingerprint, value_drop
from rules.bits cimport SIZE, Word, popcount
from rules.position cimport Position

cdef enum:  # how far behind the best a column may be and stay in the race
    GLANCED_MARGIN = 8 * ONE_DROP
    LOOKED_MARGIN = 6 * ONE_DROP       # over the root of the number of looks
    SHALLOW_MARGIN = 5 * ONE_DROP
    TRIED_MARGIN = 11 * ONE_DROP // 4  # over the root of the number of trials

cdef enum:
    LAST_CHANCES = 32  # sets of samples to try before a column counts as lost
    MOST_LOOKS = 8     # at a column, one drop deep
    MOST_MINIMAX = 3   # drops after the one in hand; each takes nine times as long
    MOST_DEALS = 6000  # after which no round begins

ctypedef struct Race:
    int64_t values[SIZE]  # in drops, or FULL_COLUMN
    int64_t totals[SIZE]  # of the trials or looks that are averaged
    int rounds            # that the totals hold
    int rivals            # a bit for each column still in it


cdef inline int value_columns(
    Trial* trial, Race* race, Position* position, int depth
) except -1 nogil:
    """Fill in the race's values, reading up to `depth` drops."""
    if trial.evaluator.hostile:
        run_minimax(&trial.evaluator, race.values, position, min(depth // 2, MOST_MINIMAX))
        return 0
    return run_race(trial, race, position, depth)


cdef inline void run_minimax(
    Evaluator* evaluator, int64_t* values, Position* position, int ahead
) noexcept nogil:
    cdef Choice choice
    cdef Samples samples
    cdef int column
    fix_samples(&samples)
    glance_everywhere(evaluator, &choice, position, &samples)
    for column in range(SIZE):
        values[column] = FULL_COLUMN
        if choice.values[column] != FULL_COLUMN:
            values[column] = value_column(evaluator, &choice, column, &samples, ahead)


cdef inline int run_race(Trial* trial, Race* race, Position* position, int depth) except -1 nogil:
    cdef Choice choice
    cdef Word stream = fingerprint(position)  # so a position always gets the same column
    cdef int ahead = 0, margin = GLANCED_MARGIN
    cdef int trials_left = 2 * (depth - 1) * (depth - 1)  # at the full depth
    disc_odds(trial.odds, trial.evaluator.rules)
    begin_race(race, &trial.evaluator, &choice, position, &stream)
    if depth == 1:
        run_looks(race, &trial.evaluator, &choice, &stream)

    while trials_left > 0 and thin_out(race, margin) > 1:
        if ahead < depth - 1:
            ahead = ahead + 1 if ahead < 2 else depth - 1
            race.rounds = 0
        draw_luck(trial, &stream, ahead + 1)
        run_round(race, trial, &choice, ahead)
        trial.mirrors_odd_discs = not trial.mirrors_odd_discs
        margin = SHALLOW_MARGIN if ahead == 1 else TRIED_MARGIN
        if ahead == depth - 1:
            trials_left -= popcount(race.rivals)
        if trial.deals > MOST_DEALS:
            break
    return 0


cdef inline void begin_race(
    Race* race, Evaluator* evaluator, Choice* choice, Position* position, Word* stream
) noexcept nogil:
    cdef Samples samples
    cdef int column
    draw_samples(&samples, stream)
    glance_everywhere(evaluator, choice, position, &samples)
    race.rounds, race.rivals = 1, 0
    for column in range(SIZE):
        race.values[column] = choice.values[column]
        if race.values[column] != FULL_COLUMN and opens_grays(choice, column):
            race.values[column] = look_closer(evaluator, position, column, &samples)
            if race.values[column] == ONE_DROP:
                race.values[column] = value_last_chance(evaluator, position, column, stream)
        race.rivals |= (race.values[column] > ONE_DROP) << column


cdef inline int32_t value_last_chance(
    Evaluator* evaluator, Position* position, int column, Word* stream
) noexcept nogil:
    """Seven samples have lost, yet several grays together may hide a way out."""
    cdef Samples samples
    cdef int64_t total = 0
    for _ in range(LAST_CHANCES):
        draw_samples(&samples, stream)
        total += look_closer(evaluator, position, column, &samples)
    return total // LAST_CHANCES


cdef inline void run_looks(
    Race* race, Evaluator* evaluator, Choice* choice, Word* stream
) noexcept nogil:
    """Look again at the close columns, every other time in a mirror, where errors differ."""
    cdef Samples samples
    cdef int column
    cdef bint in_mirror = False
    race.totals = race.values
    while race.rounds < MOST_LOOKS and thin_out(race, LOOKED_MARGIN) > 1:
        draw_samples(&samples, stream)
        in_mirror = not in_mirror
        race.rounds += 1
        for column in range(SIZE):
            if is_rival(race, column):
                race.totals[column] += look_again(evaluator, choice, column, &samples, in_mirror)
                race.values[column] = max(race.totals[column] // race.rounds, BARELY_ALIVE)


cdef inline bint is_rival(const Race* race, int column) noexcept nogil:
    return (race.rivals >> column) & 1


cdef inline int thin_out(Race* race, int64_t margin) noexcept nogil:
    """Drop the columns that are clearly behind, and count the rest."""
    cdef int64_t behind, best = best_value(race.values)
    cdef int column
    for column in range(SIZE):
        behind = best - race.values[column]
        if behind * behind * race.rounds > margin * margin:
            race.rivals &= ~(1 << column)
    return popcount(race.rivals)


cdef inline int run_round(Race* race, Trial* trial, Choice* choice, int ahead) except -1 nogil:
    cdef int64_t value, before = best_value(race.values), after = ONE_DROP
    cdef int column
    if not race.rounds:
        memset(race.totals, 0, sizeof(race.totals))
    race.rounds += 1
    for column in range(SIZE):
        if not is_rival(race, column):
            continue
        value = value_drop(trial, choice, column, 0, ahead, 0)
        if value == ONE_DROP and race.rounds == 1:  # earlier samples have shown a way out
            value = race.values[column]
        race.totals[column] += value
        race.values[column] = max(race.totals[column] // race.rounds, BARELY_ALIVE)
        after = max(after, race.values[column])

    # The columns that have dropped out keep their share of the best one's value.
    for column in range(SIZE):
        if race.values[column] > ONE_DROP and not is_rival(race, column):
            value = (race.values[column] - ONE_DROP) * (after - ONE_DROP) // (before - ONE_DROP)
            race.values[column] = max(ONE_DROP + value, BARELY_ALIVE)
    return 0

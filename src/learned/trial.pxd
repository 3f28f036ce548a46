# One trial of a column: an estimate of its value from some drops further on.
#
# The estimate is the net's value plus the surprises ahead. A surprise is how much better the best
# column for each next disc looks than the net had foreseen. Every first disc is followed, and
# after that each of those strands goes on with one disc, so a further drop adds to the work and
# does not multiply it.

from libc.stdint cimport int32_t, int64_t, uint32_t
from libc.string cimport memset

from learned.choice cimport Choice, begin_choice, best_value, glance, leading_columns, opens_grays
from learned.evaluator cimport Evaluator, appraise_discs
from learned.net cimport CERTAIN, HEADS, LONGEST_LIFE, ONE_DROP
from learned.samples cimport SAMPLES, Samples, draw_samples, play_sample
from movers.budget cimport WorkBudget, spend
from rules.bits cimport SIZE, Plane, Word
from rules.board cimport BOARD_PLANES, mirror
from rules.luck cimport FIRST_MIXER, draw_below, mix
from rules.position cimport Position, landing_cell

cdef enum:
    MOST_DEPTH = 8
    WORK_IN_A_DEAL = 1000
    MEMO_BITS = 15
    TRUST = 80  # percent, in what follows one drawn disc: a little bias for much less noise
    STRAND_STRIDE = 3 * CERTAIN // 7  # seven strands draw seven different numbers

ctypedef struct Memo:  # of a glance: drops in another order often leave the same board
    uint32_t check
    int32_t value

ctypedef struct Trial:  # a ply counts drops, from 0 for the one in hand
    Evaluator evaluator
    WorkBudget budget
    int odds[HEADS]              # of each disc under the rules in play
    Samples samples[MOST_DEPTH]  # the luck of each ply, which rival columns share
    int disc_luck[MOST_DEPTH]    # below CERTAIN
    bint mirrors_odd_discs       # or else the even ones
    Memo memos[1 << MEMO_BITS]

ctypedef struct Forecast:  # where a drop may lead, and what the net foresees there
    Position outcomes[SAMPLES]     # one for each sample
    int32_t heads[SAMPLES][HEADS]  # the drops to come from each, by the next disc
    int32_t value                  # their mean


cdef inline void draw_luck(Trial* trial, Word* stream, int depth) noexcept nogil:
    cdef int ply
    for ply in range(depth):
        draw_samples(&trial.samples[ply], stream)
        trial.disc_luck[ply] = draw_below(stream, <Word>CERTAIN)


cdef inline int32_t value_drop(
    Trial* trial, Choice* choice, int column, int ply, int ahead, int strand
) except -1 nogil:
    """A column's value, searched `ahead` more drops.

    A pairing says which sample meets which disc. The last one's choices are searched further.
    """
    cdef Choice* drawn
    cdef Forecast forecast
    cdef Choice[HEADS] choices
    cdef int64_t surprise = 0, later = 0
    cdef int head, pairing, pairings = SAMPLES if (ply == 0 and opens_grays(choice, column)) else 1
    foresee(trial, &forecast, choice, column, ply)
    for pairing in range(pairings):
        try_each_disc(trial, choices, &forecast, strand + pairing, ply + 1)
        surprise += weigh_surprise(trial, choices, &forecast, strand + pairing)

    if ahead > 1 and ply == 0:
        for head in range(HEADS):
            if trial.odds[head]:
                later += <int64_t>trial.odds[head] * (
                    deepen(trial, &choices[head], 1, ahead - 1, head)
                    - best_value(choices[head].values)
                )
        later //= CERTAIN
    elif ahead > 1:
        drawn = &choices[drawn_head(trial, ply + 1, strand)]
        later = deepen(trial, drawn, ply + 1, ahead - 1, strand) - best_value(drawn.values)
        later = later * TRUST // 100
    cdef int64_t to_come = forecast.value + surprise // pairings + later
    return ONE_DROP + min(max(to_come, 0), LONGEST_LIFE * ONE_DROP)


cdef inline int32_t deepen(
    Trial* trial, Choice* choice, int ply, int ahead, int strand
) except -1 nogil:
    """The best column's value, searched `ahead` more drops. Rivals are searched one drop."""
    cdef int[SIZE] columns
    cdef int32_t value, best = 0, margin = (5 * ONE_DROP // 2) if ply == 1 else ONE_DROP
    cdef int column, winner, count = leading_columns(columns, choice, margin, max(4 - ply, 1))
    if not count:
        return best_value(choice.values)
    winner = columns[0]
    if count > 1 or ahead == 1:
        for column in columns[:count]:
            # Paired otherwise than in the search below, which luck here would otherwise flatter.
            value = value_drop(trial, choice, column, ply, 1, strand + 1)
            if value > best:
                best, winner = value, column
    return best if ahead == 1 else value_drop(trial, choice, winner, ply, ahead, strand)


cdef inline void foresee(
    Trial* trial, Forecast* forecast, Choice* choice, int column, int ply
) noexcept nogil:
    cdef Position* outcome
    cdef const Plane* numbers
    cdef int64_t total = 0
    cdef int sample, head
    if not opens_grays(choice, column):
        # With one outcome all its heads meet their discs, so they cancel, whatever they are.
        memset(forecast.heads, 0, sizeof(forecast.heads))
        forecast.value = 0
        for sample in range(SAMPLES):
            forecast.outcomes[sample] = choice.after[column]
        return
    for sample in range(SAMPLES):
        outcome = &forecast.outcomes[sample]
        numbers = trial.samples[ply].numbers[sample]
        play_sample(outcome, &choice.position, column, numbers, trial.evaluator.rules)
        appraise_discs(&trial.evaluator, outcome, forecast.heads[sample])
        for head in range(HEADS):
            total += <int64_t>trial.odds[head] * forecast.heads[sample][head]
    forecast.value = total // (SAMPLES * CERTAIN)


cdef inline int try_each_disc(
    Trial* trial, Choice* choices, Forecast* forecast, int pairing, int ply
) except -1 nogil:
    """Give each disc to one of the samples, and glance at every column."""
    cdef int head, column, dealt = 0
    spend(&trial.budget, WORK_IN_A_DEAL)
    for head in range(HEADS):
        choices[head].position = forecast.outcomes[(head + pairing) % SAMPLES]
        choices[head].position.disc = head + 1
        memset(choices[head].values, 0, sizeof(choices[head].values))
        if ply == 1 and (head & 1) != trial.mirrors_odd_discs:  # where the net makes other errors
            mirror(choices[head].position.board)
        if trial.odds[head] and choices[head].position.drops_left:
            begin_choice(&choices[head], trial.evaluator.rules)
            dealt |= 1 << head
    # Discs in one column leave much the same board, and the reader pays only for what differs.
    for column in range(SIZE):
        for head in range(HEADS):
            if (dealt >> head) & 1:
                recall_or_glance(trial, &choices[head], column, &trial.samples[ply])
    return 0


cdef inline int64_t weigh_surprise(
    Trial* trial, Choice* choices, Forecast* forecast, int pairing
) noexcept nogil:
    cdef int64_t total = 0
    cdef int head
    for head in range(HEADS):
        total += <int64_t>trial.odds[head] * (
            best_value(choices[head].values) - forecast.heads[(head + pairing) % SAMPLES][head]
        )
    return total // CERTAIN


cdef inline int drawn_head(Trial* trial, int ply, int strand) noexcept nogil:
    cdef int head = 0, luck = (trial.disc_luck[ply] + strand * STRAND_STRIDE) % CERTAIN
    while luck >= trial.odds[head]:
        luck -= trial.odds[head]
        head += 1
    return head


cdef inline void recall_or_glance(
    Trial* trial, Choice* choice, int column, const Samples* samples
) noexcept nogil:
    cdef Word key = fingerprint(&choice.after[column])
    cdef Memo* memo = &trial.memos[key >> (64 - MEMO_BITS)]
    if not choice.after[column].drops_left or not landing_cell(&choice.position, column):
        glance(&trial.evaluator, choice, column, samples)
    elif memo.value and memo.check == <uint32_t>key:
        choice.values[column] = memo.value
    else:
        glance(&trial.evaluator, choice, column, samples)
        memo.check, memo.value = <uint32_t>key, choice.values[column]


cdef inline Word fingerprint(const Position* position) noexcept nogil:
    cdef Word key = position.drops_left * FIRST_MIXER
    cdef int plane
    for plane in range(BOARD_PLANES):
        key = (key ^ (key >> 29) ^ position.board[plane]) * FIRST_MIXER
    return mix(key)

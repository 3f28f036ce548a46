# The expert's search: expectimax over the next discs, with the net at the leaves.
#
# Only columns near the best are searched further. Where a drop opens grays, the seven next discs
# each meet a different sample rather than all seven, and the net's heads cancel the luck of that
# pairing.

from libc.stdint cimport int32_t, int64_t

from bits cimport SIZE, Plane
from board cimport BOARD_PLANES
from luck cimport mix
from net cimport CERTAIN, DROP, HEADS, disc_odds
from position cimport Position
from prospects cimport (
    FULL_COLUMN, SAMPLES, Choice, Deck, Judge, appraise, begin_choice, best_of, glance,
    glance_everywhere, look_closer, opens_grays, play_sample, shuffle,
)
from watch cimport Watch, spend

cdef enum:
    MOST_DEPTH = 8
    WORK_IN_A_DEAL = 1000

ctypedef struct Pruning:  # a margin is how far behind the best a column may be, in DROP
    int32_t first_margin   # at the root, after one drop
    int32_t margin         # at the root, after two; it shrinks by `narrowing` with each further one
    int narrowing          # in percent
    int32_t inner_margin
    int inner_columns
    int pairings           # at the root; SAMPLES of them would pair every sample with every disc

ctypedef struct Expert:
    Judge judge
    Pruning pruning
    Watch watch
    int odds[HEADS]
    Deck decks[MOST_DEPTH]  # one for each drop ahead, so that rival columns meet the same luck


cdef inline int value_columns(
    Expert* expert, int32_t* values, Position* position, int depth
) except -1 nogil:
    """Search a drop deeper at a time, until one column is clearly best or `depth` is reached."""
    cdef Choice choice
    cdef int32_t best, deeper, margin = expert.pruning.first_margin
    cdef int column, ahead, rivals = (1 << SIZE) - 1
    begin_search(expert, position, depth)
    glance_everywhere(&expert.judge, &choice, position, expert.decks)
    for column in range(SIZE):
        values[column] = choice.values[column]
        if values[column] != FULL_COLUMN and opens_grays(&choice, column):
            values[column] = look_closer(&expert.judge, position, column, expert.decks)

    for ahead in range(1, depth):
        best, deeper = values[best_of(values)], DROP
        for column in range(SIZE):
            if values[column] < max(best - margin, DROP + 1):
                rivals &= ~(1 << column)
        if not rivals & (rivals - 1):
            break
        for column in range(SIZE):
            if rivals >> column & 1:
                values[column] = value_drop(
                    expert, &choice, column, expert.decks, ahead, expert.pruning.pairings
                )
                deeper = max(deeper, values[column])
        # The columns left behind keep their share of the best one's value.
        for column in range(SIZE):
            if values[column] > DROP and not rivals >> column & 1:
                values[column] = DROP + (
                    <int64_t>(values[column] - DROP) * (deeper - DROP) // (best - DROP)
                )
        margin = expert.pruning.margin if ahead == 1 else margin * expert.pruning.narrowing // 100
    return 0


cdef inline void begin_search(Expert* expert, Position* position, int depth) noexcept nogil:
    """The samples follow from the board alone, so a position always gets the same column."""
    cdef Plane stream = 0
    cdef int index
    for index in range(BOARD_PLANES):
        stream = mix(stream + position.board[index])
    for index in range(depth):
        shuffle(&expert.decks[index], &stream)
    disc_odds(expert.odds, expert.judge.rules)


cdef inline int32_t value_drop(
    Expert* expert, Choice* choice, int column, const Deck* deck, int ahead, int pairings
) except -1 nogil:
    """A column's value, searched `ahead` more drops."""
    cdef Position[SAMPLES] samples
    cdef int32_t[SAMPLES][HEADS] heads
    cdef int64_t total = 0
    cdef int sample, head, pairing
    if not opens_grays(choice, column):
        for sample in range(SAMPLES):
            samples[sample] = choice.after[column]
        return DROP + value_deal(expert, samples, 0, deck + 1, ahead) // CERTAIN

    for sample in range(SAMPLES):
        play_sample(
            &samples[sample], &choice.position, column, deck.numbers[sample], expert.judge.rules
        )
        appraise(&expert.judge, &samples[sample])
        for head in range(HEADS):
            heads[sample][head] = expert.judge.reader.heads[head]
            total += <int64_t>expert.odds[head] * heads[sample][head]
    # That is the net's own mean. The search says how far off the net is, on the pairs that it tries.
    total = total * pairings // SAMPLES
    for pairing in range(pairings):
        total += value_deal(expert, samples, pairing, deck + 1, ahead)
        for head in range(HEADS):
            total -= <int64_t>expert.odds[head] * heads[(head + pairing) % SAMPLES][head]
    return DROP + max(total, 0) // (pairings * CERTAIN)


cdef inline int64_t value_deal(
    Expert* expert, Position* samples, int pairing, const Deck* deck, int ahead
) except -1 nogil:
    """The sum, over the discs, of each one's odds times its best column's value in its sample."""
    cdef Choice[HEADS] choices
    cdef int64_t total = 0
    cdef int head, column, dealt = 0
    spend(&expert.watch, WORK_IN_A_DEAL)
    for head in range(HEADS):
        choices[head].position = samples[(head + pairing) % SAMPLES]
        choices[head].position.disc = head + 1
        if expert.odds[head] and choices[head].position.drops_left:
            begin_choice(&choices[head], expert.judge.rules)
            dealt |= 1 << head
    # Discs in one column leave much the same board, and the reader pays only for what differs.
    for column in range(SIZE):
        for head in range(HEADS):
            if dealt >> head & 1:
                glance(&expert.judge, &choices[head], column, deck)
    for head in range(HEADS):
        if dealt >> head & 1:
            total += <int64_t>expert.odds[head] * value_choice(expert, &choices[head], deck, ahead)
    return total


cdef inline int32_t value_choice(
    Expert* expert, Choice* choice, const Deck* deck, int ahead
) except -1 nogil:
    """The best column's value, with this drop as the first of `ahead`."""
    cdef int column = best_of(choice.values)
    cdef int32_t glanced = choice.values[column], best = DROP
    if ahead == 1:
        return glanced
    for _ in range(expert.pruning.inner_columns):
        if choice.values[column] < max(glanced - expert.pruning.inner_margin, DROP + 1):
            break
        best = max(best, value_drop(expert, choice, column, deck, ahead - 1, 1))
        choice.values[column] = FULL_COLUMN
        column = best_of(choice.values)
    return best

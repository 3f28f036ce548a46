# The expert's search: expectimax over the next discs, with the net at the leaves.
#
# Only columns near the best are searched further. Where a drop opens grays, the seven next discs
# each meet a different sample rather than all seven, and the net's heads cancel the luck of that
# pairing.

from libc.stdint cimport int32_t, int64_t, uint32_t

from bits cimport SIZE, Plane
from board cimport BOARD_PLANES
from luck cimport FIRST_MIXER, mix
from net cimport CERTAIN, DROP, HEADS, disc_odds
from position cimport Position, landing_cell
from prospects cimport (
    FULL_COLUMN, SAMPLES, Choice, Deck, Judge, appraise, begin_choice, best_of, glance,
    glance_everywhere, look_closer, mirror, opens_grays, play_sample, shuffle,
)
from wary cimport is_evil_disc, value_drop_warily
from watch cimport Watch, spend

cdef enum:
    MOST_DEPTH = 8
    WORK_IN_A_DEAL = 1000
    MEMO_BITS = 14

cdef enum:  # how far behind the best a column may be and still be searched further
    FIRST_MARGIN = 7 * DROP   # at the root, after one drop
    SECOND_MARGIN = 2 * DROP  # after two, and two thirds as much after each further one
    INNER_MARGIN = DROP

cdef enum:
    INNER_COLUMNS = 2
    ROOT_PAIRINGS = 3  # seven would pair every sample with every disc

ctypedef struct Memo:  # of a glance: drops in another order often leave the same board
    uint32_t check
    int32_t value

ctypedef struct Expert:
    Judge judge
    Watch watch
    int odds[HEADS]
    Deck decks[MOST_DEPTH]  # one for each drop ahead, so that rival columns meet the same luck
    Memo memos[1 << MEMO_BITS]


cdef inline int value_columns(
    Expert* expert, int32_t* values, Position* position, int depth, bint wary
) except -1 nogil:
    """Search a drop deeper at a time, until one column is clearly best or `depth` is reached."""
    cdef Choice choice
    cdef int32_t best, deeper, margin = FIRST_MARGIN
    cdef int column, ahead, rivals = (1 << SIZE) - 1
    begin_search(expert, position, depth)
    wary = wary and is_evil_disc(position, expert.judge.rules)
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
            if not rivals >> column & 1:
                continue
            if wary:
                values[column] = value_drop_warily(
                    &expert.judge, &expert.watch, &choice, column, expert.decks, ahead
                )
            else:
                values[column] = value_drop(
                    expert, &choice, column, expert.decks, ahead, ROOT_PAIRINGS
                )
            deeper = max(deeper, values[column])
        # The columns left behind keep their share of the best one's value.
        for column in range(SIZE):
            if values[column] > DROP and not rivals >> column & 1:
                values[column] = DROP + (
                    <int64_t>(values[column] - DROP) * (deeper - DROP) // (best - DROP)
                )
        margin = SECOND_MARGIN if ahead == 1 else margin * 2 // 3
    return 0


cdef inline void begin_search(Expert* expert, Position* position, int depth) noexcept nogil:
    """The samples follow from the position alone, so a position always gets the same column."""
    cdef Plane stream = fingerprint(position)
    cdef int index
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
    # That is the net's own mean. The search says how far off it is, on the pairs that it tries.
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
        if deck == expert.decks + 1 and head & 1:  # the net errs differently on a mirror image
            mirror(choices[head].position.board)
        if expert.odds[head] and choices[head].position.drops_left:
            begin_choice(&choices[head], expert.judge.rules)
            dealt |= 1 << head
    # Discs in one column leave much the same board, and the reader pays only for what differs.
    for column in range(SIZE):
        for head in range(HEADS):
            if dealt >> head & 1:
                recall_or_glance(expert, &choices[head], column, deck)
    for head in range(HEADS):
        if dealt >> head & 1:
            total += <int64_t>expert.odds[head] * value_choice(expert, &choices[head], deck, ahead)
    return total


cdef inline void recall_or_glance(
    Expert* expert, Choice* choice, int column, const Deck* deck
) noexcept nogil:
    cdef Plane key = fingerprint(&choice.after[column])
    cdef Memo* memo = &expert.memos[key >> 64 - MEMO_BITS]
    if not choice.after[column].drops_left or not landing_cell(&choice.position, column):
        glance(&expert.judge, choice, column, deck)
    elif memo.value and memo.check == <uint32_t>key:
        choice.values[column] = memo.value
    else:
        glance(&expert.judge, choice, column, deck)
        memo.check, memo.value = <uint32_t>key, choice.values[column]


cdef inline Plane fingerprint(const Position* position) noexcept nogil:
    cdef Plane key = position.drops_left
    cdef int plane
    for plane in range(BOARD_PLANES):
        key = (key ^ key >> 29 ^ position.board[plane]) * FIRST_MIXER
    return mix(key)


cdef inline int32_t value_choice(
    Expert* expert, Choice* choice, const Deck* deck, int ahead
) except -1 nogil:
    """The best column's value, with this drop as the first of `ahead`."""
    cdef int column = best_of(choice.values)
    cdef int32_t glanced = choice.values[column], best = DROP
    if ahead == 1:
        return glanced
    for _ in range(INNER_COLUMNS):
        if choice.values[column] < max(glanced - INNER_MARGIN, DROP + 1):
            break
        best = max(best, value_drop(expert, choice, column, deck, ahead - 1, 1))
        choice.values[column] = FULL_COLUMN
        column = best_of(choice.values)
    return best

# The searches' one way to the net: the drops to come from a position.

from libc.stdint cimport INT32_MAX, int32_t, int64_t
from libc.string cimport memset

from learned.net cimport CERTAIN, HEADS, Net, Reader, begin_reading, read_heads
from rules.board cimport landing_cells
from rules.position cimport Position
from rules.rules cimport Rules

ctypedef struct Evaluator:
    Reader reader
    const Rules* rules
    bint hostile  # the dealer chooses what is worst, so the least counts in place of the mean
    int malice    # percent: how often the dealer is expected to choose as the evil one does


cdef inline void open_evaluator(
    Evaluator* evaluator, const Net* net, const Rules* rules, bint hostile
) noexcept nogil:
    begin_reading(&evaluator.reader, net)
    evaluator.rules, evaluator.hostile, evaluator.malice = rules, hostile, 0


cdef inline void refresh(Evaluator* evaluator) noexcept nogil:
    """Forget what was kept from earlier boards, since the net's weights have changed."""
    begin_reading(&evaluator.reader, evaluator.reader.net)


cdef inline int32_t appraise_discs(
    Evaluator* evaluator, Position* position, int32_t* heads
) noexcept nogil:
    """The drops to come when the dealer is to move, and in `heads` those after each disc."""
    cdef const Net* net = evaluator.reader.net
    cdef int64_t total = 0
    cdef int32_t least = INT32_MAX
    cdef int head
    if not position.drops_left:
        memset(heads, 0, HEADS * sizeof(int32_t))
        return 0
    read_heads(&evaluator.reader, position, heads)
    if evaluator.hostile:
        for head in range(HEADS):
            if net.odds[head]:
                least = min(least, heads[head])
        return least
    for head in range(HEADS):
        total += <int64_t>net.odds[head] * heads[head]
    return total // CERTAIN


cdef inline int32_t appraise(Evaluator* evaluator, Position* position) noexcept nogil:
    """The drops to come when the dealer is to move."""
    cdef int32_t[HEADS] heads
    return appraise_discs(evaluator, position, heads)


cdef inline int32_t value_position(Evaluator* evaluator, Position* position) noexcept nogil:
    """The drops to come from any position, the disc in hand included; 0 if the game is over.

    A disc that the net never met in training tells it nothing, and counts as none.
    """
    cdef int32_t[HEADS] heads
    if not landing_cells(&position.board[0]):
        return 0
    cdef int32_t before_the_deal = appraise_discs(evaluator, position, heads)
    if position.disc and evaluator.reader.net.odds[position.disc - 1]:
        return heads[position.disc - 1]
    return before_the_deal

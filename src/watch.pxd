# Counts work done without the GIL, so that it can be limited and Ctrl-C can stop it.

from libc.stdint cimport int64_t

cdef enum:
    WORK_BETWEEN_CHECKS = 1 << 19  # some 20 ms

ctypedef struct Watch:
    int64_t work        # in waves, or what takes as long
    int64_t next_check
    int64_t limit       # of one decision
    int64_t deadline    # the work at which the decision in hand passes its limit
    int (*check)(Watch*) except -1 nogil  # raises, or moves next_check on


cdef inline int spend(Watch* watch, int64_t work) except -1 nogil:
    """Count work that has no limit."""
    watch.deadline += work
    return spend_on_decision(watch, work)


cdef inline void begin_decision(Watch* watch) noexcept nogil:
    watch.deadline = watch.work + watch.limit
    watch.next_check = min(watch.next_check, watch.deadline)


cdef inline int spend_on_decision(Watch* watch, int64_t work) except -1 nogil:
    watch.work += work
    return watch.check(watch) if watch.work > watch.next_check else 0

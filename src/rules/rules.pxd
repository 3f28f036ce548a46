# The numbers that differ from one kind of game to another.

from libc.stdint cimport int64_t, uint32_t

from rules.bits cimport Word

cdef enum:
    MOST_WAVES = 56  # a wave pops a disc at least, and a turn sees 49 discs and a row at most
    MOST_DROPS = 1_000_000  # in a game, which a kind dealer would never end
    MOST_LEVELS = 1_000_000_000

cdef enum:
    NUMBERS = 0b011111110  # a set of discs has bit n for disc n
    GRAY_DISC = 0b100000000

ctypedef struct Rules:
    int first_drops
    int least_drops
    int discs                # the set of discs that can be dealt
    Word gray_odds           # the chance that a dealt disc is gray, out of 2**53
    Word level_bonus
    Word clear_bonus
    uint32_t wave_points[MOST_WAVES + 1]  # what each disc of a wave pays, by the wave's number


cdef inline bint has_disc(int discs, int disc) noexcept nogil:
    return (discs >> disc) & 1


cdef inline int drops_in_level(const Rules* rules, int level) noexcept nogil:
    return max(rules.first_drops - (level - 1), rules.least_drops)


cdef inline bint is_dealt(const Rules* rules, int64_t disc) noexcept nogil:
    """Whether these rules ever deal that disc, which may be any number at all."""
    return 0 < disc < 16 and has_disc(rules.discs, disc)

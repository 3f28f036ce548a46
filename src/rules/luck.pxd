# How a seed becomes draws. docs/seeds.md specifies it, and no release may change it.
#
# Each thing to be decided, a subject, has a stream of its own, so no choice of the player's can
# shift the luck of another disc.

from rules.bits cimport ONE, Plane, plane_t, product, spread, where_odd
from rules.board cimport SOLID_DIGIT
from rules.rules cimport Rules

cdef extern from *:
    const Plane SUBJECT_STRIDE "UINT64_C(0x9E3779B97F4A7C15)"
    const Plane DRAW_STRIDE "UINT64_C(0xD1B54A32D192ED03)"
    const Plane FIRST_MIXER "UINT64_C(0xBF58476D1CE4E5B9)"
    const Plane SECOND_MIXER "UINT64_C(0x94D049BB133111EB)"
    const Plane LOW_HALF "UINT64_C(0xFFFFFFFF)"

cdef enum Slot:  # a subject is 16 * n + slot
    RISEN_GRAY = 0  # plus its column, in the n-th row to rise
    DEALT_DISC = 7
    DEALT_GRAY = 8
    START_GRAY = 9  # n counts cells in reading order
    PLAYER_SEED = 10
    PLAYER_CHOICE = 11
    SAMPLED_GRAY = 12  # never a real gray's luck, whatever the seed


cdef inline plane_t subject(plane_t n, int slot) noexcept nogil:
    return (n << 4) + <Plane>slot


cdef inline plane_t mix(plane_t z) noexcept nogil:
    """SplitMix64's finaliser. A seed's key is its mix."""
    z = (z ^ z >> 30) * FIRST_MIXER
    z = (z ^ z >> 27) * SECOND_MIXER
    return z ^ z >> 31


cdef inline plane_t open_stream(plane_t key, plane_t n, int slot) noexcept nogil:
    return key + subject(n, 0) * SUBJECT_STRIDE + <Plane>slot * SUBJECT_STRIDE


cdef inline Plane stream_of(Plane key, Plane whole_subject) noexcept nogil:
    return key + whole_subject * SUBJECT_STRIDE


cdef inline plane_t draw(plane_t* stream) noexcept nogil:
    cdef plane_t word = mix(stream[0])
    stream[0] += DRAW_STRIDE
    return word


cdef inline plane_t draw_below(plane_t* stream, plane_t bound) noexcept nogil:
    """The high word of the 128-bit product of a draw and the bound."""
    cdef plane_t word = draw(stream)
    return (product(word >> 32, bound) + (product(word & LOW_HALF, bound) >> 32)) >> 32


cdef inline plane_t draw_chance(plane_t* stream, Plane odds) noexcept nogil:
    """A mask that holds `odds` times in 2**53."""
    return where_odd(((draw(stream) >> 11) - odds) >> 63)


cdef inline plane_t fair_number(plane_t* stream) noexcept nogil:
    return draw_below(stream, spread(stream[0], 7)) + ONE


cdef inline plane_t fair_disc(plane_t* stream, const Rules* rules) noexcept nogil:
    cdef plane_t number = fair_number(stream), gray
    if not rules.gray_odds:
        return number
    gray = draw_chance(stream, rules.gray_odds)
    return number & ~gray | gray & <Plane>SOLID_DIGIT


cdef inline plane_t player_seed(plane_t key) noexcept nogil:
    """Half of a draw, so that the game's seed cannot be worked back from it."""
    cdef plane_t stream = open_stream(key, spread(key, 0), PLAYER_SEED)
    return draw(&stream) >> 32

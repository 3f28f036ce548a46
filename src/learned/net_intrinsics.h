/* What the net needs and Cython cannot say: vectors, a prefetch, and a quick comparison. */
#ifndef DROP7_NET_INTRINSICS_H
#define DROP7_NET_INTRINSICS_H
#include "rules/intrinsics.h"

#if LANES == 1
typedef uint16_t shorts_t;
typedef float floats_t;
#define prefetch(address) ((void)(address))
#else
typedef uint16_t shorts_t __attribute__((vector_size(8 * LANES), aligned(2), may_alias));
typedef float floats_t __attribute__((vector_size(8 * LANES), aligned(4), may_alias));
#define prefetch(address) __builtin_prefetch(address, 0, 2)
#endif

/* A tile is as many sums as the registers hold, in so many vectors. */
enum { TILE = 128, SHORT_VECTORS = TILE * sizeof(uint16_t) / sizeof(shorts_t) };

/* A strip is as many sums' gradients as two cache lines hold. */
enum { STRIP = 32, FLOAT_VECTORS = STRIP * sizeof(float) / sizeof(floats_t) };

/* Bit i says whether a[i] and b[i] differ, for i below 64. */
static inline uint64_t where_differing(const uint16_t *a, const uint16_t *b) {
    uint64_t equal = 0;
#if LANES > 1 && defined(__SSE2__)
    for (int i = 0; i < 64; i += 16) {
        const __m128i *x = (const __m128i *)(a + i), *y = (const __m128i *)(b + i);
        __m128i low = _mm_cmpeq_epi16(_mm_loadu_si128(x), _mm_loadu_si128(y));
        __m128i high = _mm_cmpeq_epi16(_mm_loadu_si128(x + 1), _mm_loadu_si128(y + 1));
        equal |= (uint64_t)_mm_movemask_epi8(_mm_packs_epi16(low, high)) << i;
    }
#else
    for (int i = 0; i < 64; i++) equal |= (uint64_t)(a[i] == b[i]) << i;
#endif
    return ~equal;
}

#endif

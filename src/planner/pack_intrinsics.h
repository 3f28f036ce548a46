/* What the planner needs and Cython cannot say: moving some lanes together. */
#ifndef DROP7_PACK_INTRINSICS_H
#define DROP7_PACK_INTRINSICS_H
#include "rules/intrinsics.h"

/* Store the lanes whose bit is set in `chosen` side by side. It may write a whole vector. */
static inline void store_packed(uint64_t *words, lanes_t lanes, int chosen) {
#if LANES == 8
    /* Calls with the same choice share the compress, which is slower than the permute. */
    __m512i places = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7);
    __m512i order = _mm512_maskz_compress_epi64((__mmask8)chosen, places);
    *(lanes_t *)words = (lanes_t)_mm512_permutexvar_epi64(order, (__m512i)lanes);
#elif LANES == 4
    /* For each choice, the halves of its lanes in order, a byte each. */
    static const uint64_t halves[16] = {
        0x0,    0x0100,     0x0302,     0x03020100,
        0x0504, 0x05040100, 0x05040302, 0x050403020100,
        0x0706, 0x07060100, 0x07060302, 0x070603020100,
        0x07060504, 0x070605040100, 0x070605040302, 0x0706050403020100,
    };
    __m256i order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)halves[chosen]));
    *(lanes_t *)words = (lanes_t)_mm256_permutevar8x32_epi32((__m256i)lanes, order);
#else
    words[0] = LANE(lanes, 0);
    words[chosen & (LANES - 1)] = LANE(lanes, LANES - 1);
#endif
}

/* The number of bits in a set of lanes. */
static inline int count_lanes(int chosen) {
    return LANES > 2 ? popcount(chosen) : chosen - (chosen >> 1);
}

#endif

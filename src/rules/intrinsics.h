/* What Cython cannot say: the vector type, and the few operations that need an intrinsic.
 *
 * A lanes_t holds LANES planes. GCC and Clang apply C's operators to each lane. Other compilers
 * get a single lane; -DDROP7_PLAIN_C forces that path.
 */
/* Not #pragma once: Cython copies this file, and a compiler may meet both. */
#ifndef DROP7_INTRINSICS_H
#define DROP7_INTRINSICS_H
#include <stdint.h>
#include <string.h>

#if !(defined(__GNUC__) || defined(__clang__)) || defined(_MSC_VER)
#define DROP7_PLAIN_C
#endif

#if defined(DROP7_PLAIN_C)
#define LANES 1
#elif defined(__AVX512BW__)
#define LANES 8
#elif defined(__AVX2__)
#define LANES 4
#else
#define LANES 2 /* SSE2 or NEON */
#endif

#if LANES == 1
typedef uint64_t lanes_t;
#define LANE(lanes, index) (lanes)
#else
/* Aligned and aliased like its planes, so any array of planes can be read as lanes. */
typedef uint64_t lanes_t __attribute__((vector_size(8 * LANES), aligned(8), may_alias));
#define LANE(lanes, index) (lanes)[index]
#endif

#if LANES > 1 && defined(__SSE2__)
#include <immintrin.h>
#endif

static inline int popcount(uint64_t bits) {
#if LANES > 1 && (defined(__POPCNT__) || defined(__aarch64__))
    return __builtin_popcountll(bits);
#else
    uint64_t pairs = bits - ((bits >> 1) & 0x5555555555555555u);
    uint64_t nibbles = (pairs & 0x3333333333333333u) + ((pairs >> 2) & 0x3333333333333333u);
    uint64_t bytes = (nibbles + (nibbles >> 4)) & 0x0F0F0F0F0F0F0F0Fu;
    return (int)((bytes * 0x0101010101010101u) >> 56);
#endif
}

/* The index of the lowest set bit. There must be one. */
static inline int lowest_index(uint64_t bits) {
#if LANES > 1
    return __builtin_ctzll(bits);
#else
    return popcount(~bits & (bits - 1));
#endif
}

/* Compilers know this pattern, and make one instruction of it. */
static inline uint64_t reverse_bytes(uint64_t bits) {
    const uint64_t even_bytes = 0x00FF00FF00FF00FFu, even_pairs = 0x0000FFFF0000FFFFu;
    bits = ((bits & even_bytes) << 8) | ((bits >> 8) & even_bytes);
    bits = ((bits & even_pairs) << 16) | ((bits >> 16) & even_pairs);
    return (bits << 32) | (bits >> 32);
}

/* Write the word's low `size` bytes, lowest first, in as few stores as the machine allows. */
static inline void store_bytes(uint8_t *bytes, uint64_t word, int size) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    memcpy(bytes, &word, size);
}

static inline lanes_t in_every_lane(uint64_t plane) {
    lanes_t zero = {0};
    return zero + plane;
}

static inline int lanes_any(lanes_t lanes) {
#if LANES == 8
    return _mm512_test_epi64_mask((__m512i)lanes, (__m512i)lanes) != 0;
#elif LANES == 4
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
#else
    return (LANE(lanes, 0) | LANE(lanes, LANES - 1)) != 0;
#endif
}

/* The bits that any lane has. */
static inline uint64_t lanes_union(lanes_t lanes) {
#if LANES == 8
    return _mm512_reduce_or_epi64((__m512i)lanes);
#elif LANES == 4
    __m128i low = _mm256_castsi256_si128((__m256i)lanes);
    __m128i pair = _mm_or_si128(low, _mm256_extracti128_si256((__m256i)lanes, 1));
    return _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair)));
#else
    return LANE(lanes, 0) | LANE(lanes, LANES - 1);
#endif
}

/* All ones in each lane that is zero, and zero in the others. */
static inline lanes_t lanes_where_zero(lanes_t lanes) {
#if LANES > 2
    return (lanes_t)(lanes == 0);
#else
    return ((lanes | (0 - lanes)) >> 63) - 1; /* SSE2 has no 64-bit comparison */
#endif
}

/* The product of the low 32 bits of each. */
static inline lanes_t lanes_product(lanes_t a, lanes_t b) {
#if LANES == 8
    return (lanes_t)_mm512_mul_epu32((__m512i)a, (__m512i)b);
#elif LANES == 4
    return (lanes_t)_mm256_mul_epu32((__m256i)a, (__m256i)b);
#elif LANES == 2 && defined(__SSE2__)
    return (lanes_t)_mm_mul_epu32((__m128i)a, (__m128i)b);
#else
    return (a & 0xFFFFFFFFu) * (b & 0xFFFFFFFFu);
#endif
}

static inline lanes_t lanes_popcount(lanes_t lanes) {
#if LANES > 2
    const lanes_t nibbles = in_every_lane(0x0F0F0F0F0F0F0F0Fu);
    const __m128i counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
#endif
#if LANES == 8
    const __m512i table = _mm512_broadcast_i32x4(counts);
    __m512i low = _mm512_shuffle_epi8(table, (__m512i)(lanes & nibbles));
    __m512i high = _mm512_shuffle_epi8(table, (__m512i)((lanes >> 4) & nibbles));
    return (lanes_t)_mm512_sad_epu8(_mm512_add_epi8(low, high), _mm512_setzero_si512());
#elif LANES == 4
    const __m256i table = _mm256_broadcastsi128_si256(counts);
    __m256i low = _mm256_shuffle_epi8(table, (__m256i)(lanes & nibbles));
    __m256i high = _mm256_shuffle_epi8(table, (__m256i)((lanes >> 4) & nibbles));
    return (lanes_t)_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256());
#else
    for (int lane = 0; lane < LANES; lane++) LANE(lanes, lane) = popcount(LANE(lanes, lane));
    return lanes;
#endif
}

static inline lanes_t lanes_lookup(const uint32_t *table, lanes_t indexes) {
    for (int lane = 0; lane < LANES; lane++) LANE(indexes, lane) = table[LANE(indexes, lane)];
    return indexes;
}

/* Each lane from its own array, at the same index. */
static inline lanes_t lanes_gather(uint64_t *const *arrays, int index) {
    lanes_t lanes = {0};
    for (int lane = 0; lane < LANES; lane++) LANE(lanes, lane) = arrays[lane][index];
    return lanes;
}

static inline void lanes_scatter(uint64_t *const *arrays, int index, lanes_t lanes) {
    for (int lane = 0; lane < LANES; lane++) arrays[lane][index] = LANE(lanes, lane);
}

/* The sign bit of each lane, the first lane's in bit 0. */
static inline int lanes_signs(lanes_t lanes) {
#if LANES == 8
    return _mm512_movepi64_mask((__m512i)lanes);
#elif LANES == 4
    return _mm256_movemask_pd((__m256d)lanes);
#elif LANES == 2 && defined(__SSE2__)
    return _mm_movemask_pd((__m128d)lanes);
#else
    int first = (int)(LANE(lanes, 0) >> 63), last = (int)(LANE(lanes, LANES - 1) >> 63);
    return first | (last << (LANES - 1));
#endif
}

/* The widest build that this CPU and its operating system can run, in lanes.
 * It asks for each flag that setup.py gives the compiler, and for those that they imply. */
static inline int cpu_lanes(void) {
#if LANES > 1 && defined(__x86_64__)
#define HAS __builtin_cpu_supports
    int sse = HAS("sse3") && HAS("ssse3") && HAS("sse4.1") && HAS("sse4.2");
    int avx2 = sse && HAS("avx") && HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt");
    int avx512 = avx2 && HAS("avx512f") && HAS("avx512bw") && HAS("avx512dq");
#undef HAS
    return avx512 ? 8 : avx2 ? 4 : LANES;
#else
    return LANES;
#endif
}

#endif

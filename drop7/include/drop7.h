/* drop7's core for C, C++ and Cython. Compile with -I of drop7.get_include(), and link nothing.
 *
 * A bot is a function, which drop7.native.NativePlayer takes:
 *
 *     int choose(const void *position, uint64_t seed);
 *
 * A position is DROP7_WORDS opaque words that include its rules. Copy it freely, and use it from any
 * thread. Its first word leads to the core that packed it, so a bot needs no rebuild for a later
 * release or another CPU, and a position serves only in the process that packed it.
 *
 * Only the disc and the column of drop7_play are checked. A pointer that is null, short or not
 * aligned for uint64_t, or words that the library did not write, are undefined behaviour.
 */
#ifndef DROP7_H
#define DROP7_H

#include <stdint.h>

#define DROP7_WORDS 64

typedef struct {
    uint64_t words[DROP7_WORDS];
} drop7_position;

/* Later releases only add to the end. */
typedef struct {
    int64_t (*play)(const void *, int64_t, int64_t, uint64_t, void *);
    int (*deal)(const void *, uint64_t);
    int (*over)(const void *);
    int (*columns)(const void *);
    int (*disc)(const void *);
    int (*drops_left)(const void *);
    int (*level)(const void *);
    int (*burden)(const void *);
    uint64_t (*key)(const void *);
    void (*digits)(const void *, void *);
} drop7_functions;

static inline const drop7_functions *drop7_functions_of(const void *position) {
    return (const drop7_functions *)(uintptr_t)(*(const uint64_t *)position);
}

/* Play one turn, with fair reveals from `seed`, and return its points. A disc of 0 is the one in
 * hand. `after` has no disc in hand, and may be `position` itself. If that drop cannot be played, it
 * returns -1 and writes nothing. */
static inline int64_t drop7_play(
    const void *position, int64_t disc, int64_t column, uint64_t seed, void *after
) {
    return drop7_functions_of(position)->play(position, disc, column, seed, after);
}

/* A disc as the random dealer would draw it: 1 to 7, or 8 where the rules deal grays. The same
 * seed may go on to drop7_play, whose reveals owe nothing to this. */
static inline int drop7_deal(const void *position, uint64_t seed) {
    return drop7_functions_of(position)->deal(position, seed);
}

/* 1 if the game has ended, or else 0. */
static inline int drop7_over(const void *position) {
    return drop7_functions_of(position)->over(position);
}

/* Bit c is set if column c is open. None is once the game is over. */
static inline int drop7_columns(const void *position) {
    return drop7_functions_of(position)->columns(position);
}

/* The disc in hand, or 0. */
static inline int drop7_disc(const void *position) {
    return drop7_functions_of(position)->disc(position);
}

/* The drops until the next row rises, this one included. */
static inline int drop7_drops_left(const void *position) {
    return drop7_functions_of(position)->drops_left(position);
}

static inline int drop7_level(const void *position) {
    return drop7_functions_of(position)->level(position);
}

/* The sum of the squared heights, plus 4 a solid gray and 2 a cracked one. */
static inline int drop7_burden(const void *position) {
    return drop7_functions_of(position)->burden(position);
}

/* Position.key: a hash of the board, the disc, the drops left and the level. */
static inline uint64_t drop7_key(const void *position) {
    return drop7_functions_of(position)->key(position);
}

/* Write 49 bytes, top row first: 0 for empty, 1 to 7, 8 for a solid gray and 9 for a cracked one. */
static inline void drop7_digits(const void *position, void *out) {
    drop7_functions_of(position)->digits(position, out);
}

#endif

# The nemesis's search, on a net that has learnt the game in which the dealer chooses everything.

from libc.stdint cimport int32_t

from bits cimport SIZE, Plane
from board cimport write_number
from net cimport DROP
from position cimport Position
from prospects cimport (
    FULL_COLUMN, SAMPLES, Choice, Deck, Judge, appraise, best_of, finish_sample, glance_everywhere,
    look_closer, opens_grays, shuffle,
)
from steps cimport Play
from turn cimport TURN_WORDS
from waves cimport fall


cdef inline void fixed_deck(Deck* deck) noexcept nogil:
    cdef Plane stream = 0
    shuffle(deck, &stream)


cdef inline int32_t value_disc(Judge* judge, Position* position, const Deck* deck) noexcept nogil:
    """The best column's value for the disc in hand, under the worst of the sampled reveals."""
    cdef Choice choice
    cdef int column
    glance_everywhere(judge, &choice, position, deck)
    for column in range(SIZE):
        if choice.values[column] != FULL_COLUMN and opens_grays(&choice, column):
            choice.values[column] = look_closer(judge, position, column, deck)
    return choice.values[best_of(choice.values)]


cdef inline int32_t value_number(
    Judge* judge, const Position* position, const Play* play, int number, const Deck* deck
) noexcept nogil:
    """The value of showing this number to a play that waits, under the worst later samples."""
    cdef Plane[TURN_WORDS] turn
    cdef Position after
    cdef int32_t least = 1 << 30
    cdef int sample, word
    for sample in range(SAMPLES):
        for word in range(TURN_WORDS):
            turn[word] = play.turn[word]
        write_number(&turn[0], play.cell, <Plane>number)
        fall(&turn[0], play.popped)
        after = position[0]
        finish_sample(&after, turn, deck.numbers[sample], judge.rules)
        least = min(least, appraise(judge, &after))
    return DROP + least

# A turn with made-up numbers under its grays, for a player who cannot know the real ones.

from rules.bits cimport BOTTOM_ROW, Plane, Word, any_set, plane_t
from rules.board cimport FOURS, ONES, TWOS, grays
from rules.luck cimport SAMPLED_GRAY, draw, open_stream
from rules.position cimport Position, begin_drop, end_drop
from rules.rules cimport Rules
from rules.turn cimport POINTS, RISE_DUE, TURN_WORDS, finish_turn_with
from rules.waves cimport matches


cdef inline void draw_numbers(plane_t* planes, plane_t cells, plane_t* stream) noexcept nogil:
    """Give all these cells a fair number at once: three bits each, drawn again where they are 0."""
    cdef plane_t ones, twos, fours
    while any_set(cells):
        ones = draw(stream) & cells
        twos = draw(stream) & cells
        fours = draw(stream) & cells
        planes[ONES] |= ones
        planes[TWOS] |= twos
        planes[FOURS] |= fours
        cells &= ~(ones | twos | fours)


cdef inline void forget_numbers(Plane* board) noexcept nogil:
    """Take the numbers from under the grays, as no position that a player sees may hold them."""
    cdef int plane
    for plane in range(ONES, FOURS + 1):
        board[plane] &= ~grays(board)


cdef inline Word play_sampled_turn(
    Position* position, Plane cell, Word key, const Rules* rules
) noexcept nogil:
    """Drop the disc in hand on `cell`, move the position past the turn, and return its points."""
    cdef Plane[TURN_WORDS] turn
    cdef Plane[3] row_numbers = [0, 0, 0]
    cdef Word stream = open_stream(key, <Word>0, SAMPLED_GRAY)
    begin_drop(&turn[0], position, cell)
    if matches(&turn[0]) | turn[RISE_DUE]:  # most turns end with the landing, and need no numbers
        draw_numbers(&turn[0], grays(&turn[0]), &stream)
        draw_numbers(&row_numbers[0], turn[RISE_DUE] & BOTTOM_ROW, &stream)
        finish_turn_with(&turn[0], row_numbers, rules)
        forget_numbers(turn)
    end_drop(position, turn, rules)
    return turn[POINTS]

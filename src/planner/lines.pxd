# A line of play, which is what the beam holds.

from libc.stdint cimport int64_t

from rules.bits cimport SIZE, Word, column_cells, popcount
from rules.board cimport BOARD_PLANES, grays
from rules.luck cimport SUBJECT_STRIDE, mix
from rules.origins cimport Origins
from rules.position cimport Position

cdef enum Objective:
    MOST_POINTS, LONGEST_GAME

cdef enum Fate:
    UNPLAYED   # its column was full
    IN_PLAY
    CUT_SHORT  # by the end of the script or of the plan
    GAME_LOST

ctypedef struct Line:
    Position position  # with foresight, its grays carry their numbers
    int64_t score
    int64_t rank       # how well it promises to end
    Word key           # the same for lines with the same future
    Fate fate


cdef inline Word board_key(const Line* line) noexcept nogil:
    cdef Word key = 0
    cdef int plane
    for plane in range(BOARD_PLANES):
        key = stirred(key, line.position.board[plane])
    return mix(key)


cdef inline Word board_and_origins_key(Line* line, const Origins* origins) noexcept nogil:
    """For grays that carry no number: where each came from names its luck."""
    cdef Word key = board_key(line)
    cdef int column, place
    for column in range(SIZE):
        for place in range(popcount(grays(&line.position.board[0]) & column_cells(column))):
            key = stirred(key, origins.subjects[column][place])
    return mix(key)


cdef inline Word stirred(Word key, Word word) noexcept nogil:
    key = (key ^ word) * SUBJECT_STRIDE
    return key ^ (key >> 32)

# How a batch stores its games: in as few bytes as will do, since there may be millions.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t

from rules.bits cimport CELLS, Plane
from rules.board cimport BOARD_PLANES
from rules.position cimport Position
from rules.rules cimport MOST_DROPS
from rules.steps cimport Lineage

cdef enum:
    SHORT_GAME = 4096  # drops, below which every subject fits 16 bits

ctypedef struct StoredGame:
    Plane board[BOARD_PLANES]
    Plane seed
    int64_t score
    int32_t drops
    int32_t drops_left
    int32_t level
    uint8_t disc  # 0 once the game is over
    uint8_t truncated

ctypedef struct Batch:
    StoredGame* games
    Py_ssize_t size
    # The halves of each game's origins. The high ones are there only once a game grows long, and
    # games against the random dealer need neither.
    uint16_t* low_origins
    uint16_t* high_origins


cdef inline void load_position(Position* position, const StoredGame* stored) noexcept nogil:
    cdef int plane
    for plane in range(BOARD_PLANES):
        position.board[plane] = stored.board[plane]
    position.disc, position.drops_left, position.level = stored.disc, stored.drops_left, stored.level


cdef inline void store_position(StoredGame* stored, const Position* position) noexcept nogil:
    cdef int plane
    for plane in range(BOARD_PLANES):
        stored.board[plane] = position.board[plane]
    stored.disc, stored.drops_left, stored.level = position.disc, position.drops_left, position.level


cdef inline void store_drop(
    StoredGame* stored, Position* after, Plane points, bint lost, int next_disc
) noexcept nogil:
    stored.score += points
    stored.drops += 1
    stored.truncated = stored.drops == MOST_DROPS and not lost
    after.disc = 0 if lost or stored.truncated else next_disc
    store_position(stored, after)


cdef inline void load_lineage(Lineage* lineage, const Batch* batch, Py_ssize_t game) noexcept nogil:
    cdef uint32_t* subjects = &lineage.origins.subjects[0][0]
    cdef int place
    lineage.drops, lineage.rises = batch.games[game].drops, batch.games[game].level - 1
    for place in range(CELLS):
        subjects[place] = batch.low_origins[CELLS * game + place]
    if batch.high_origins and lineage.drops >= SHORT_GAME:
        for place in range(CELLS):
            subjects[place] |= <uint32_t>batch.high_origins[CELLS * game + place] << 16


cdef inline void store_lineage(Batch* batch, Py_ssize_t game, Lineage* lineage) noexcept nogil:
    cdef uint32_t* subjects = &lineage.origins.subjects[0][0]
    cdef int place
    for place in range(CELLS):
        batch.low_origins[CELLS * game + place] = <uint16_t>subjects[place]
    if batch.high_origins and lineage.drops >= SHORT_GAME:
        for place in range(CELLS):
            batch.high_origins[CELLS * game + place] = subjects[place] >> 16

# Room: whether the player could get through a drop even if nothing ever popped again.
#
# Pops only lower columns, so a player with room is safe whatever the dealer does. With k rises to
# come, that takes the top k rows empty, and a cell to spare after all the discs and rows.

from rules.bits cimport ALL_CELLS, BOTTOM_ROW, CELLS, SIZE, Plane, popcount

ctypedef struct Room:
    Plane headroom  # the cells that must be empty
    int most_discs


cdef inline Room room_for(int drops, int rises) noexcept nogil:
    cdef Room room
    cdef int rows_left = max(SIZE - rises, 0)
    room.headroom = ALL_CELLS & ~((BOTTOM_ROW << rows_left) - BOTTOM_ROW)
    room.most_discs = CELLS - 1 - drops - SIZE * rises
    return room


cdef inline bint has_room(Plane filled, const Room* room) noexcept nogil:
    return not (filled & room.headroom) and popcount(filled) <= room.most_discs

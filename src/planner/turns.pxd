# One foreseen drop in every column of many boards, a turn in each lane.
#
# The planner's chains are long and of every length. So after each wave the turns that go on are
# packed together in a list, and every lane stays at work. Those stores take as long as the wave,
# which is why a list folds three small words of a turn into one, its notes:
#
#     ... tag (from bit 8) | waves (bits 1 to 7) | rise due (bit 0)

from planner.foresight cimport Drop
from rules.bits cimport (
    ALWAYS, BOTTOM_ROW, LANES, ONE, SIZE, Lanes, Plane, Word, column_cells, in_every_lane,
    lanes_signs, plane_t, where_odd, where_zero,
)
from rules.board cimport BOARD_PLANES, FOURS, ONES, landing_cells, write_number
from rules.rules cimport Rules
from rules.turn cimport POINTS, RISE_DUE, TURN_WORDS, WAVES, begin_turn, burst, land, rise
from rules.waves cimport fall, matches

cdef extern from "planner/pack_intrinsics.h" nogil:
    void store_packed(Word* words, Lanes lanes, int chosen)
    int count_lanes(int chosen)

cdef enum:
    MOST_BOARDS = 128
    LIST_ROOM = SIZE * MOST_BOARDS + 8  # and for the spare lanes of a last vector

cdef enum:
    TAG = TURN_WORDS  # the board's, plus the column
    TAGGED_WORDS

cdef enum Detail:  # what is listed of finished turns
    WHOLE_TURNS
    SCORES  # no boards, and no turn that has neither a wave nor a rise

ctypedef struct Boards:
    Plane planes[BOARD_PLANES][MOST_BOARDS]
    Word tags[MOST_BOARDS]
    int size

ctypedef struct TurnList:
    Plane planes[BOARD_PLANES][LIST_ROOM]
    Word points[LIST_ROOM]
    Word notes[LIST_ROOM]
    int size

ctypedef struct TurnLanes:  # one thread's room to work, which starts as zeros
    Boards boards
    TurnList popping
    Plane coming_waves[LIST_ROOM]  # the discs that pop next, in each of those
    TurnList finished


cdef inline void add_board(Boards* boards, const Plane* board, Word tag) noexcept nogil:
    cdef int plane
    for plane in range(BOARD_PLANES):
        boards.planes[plane][boards.size] = board[plane]
    boards.tags[boards.size] = tag
    boards.size += 1


cdef inline void read_score(Plane* turn, const TurnLanes* turns, int index) noexcept nogil:
    """All but the board of a finished turn."""
    turn[POINTS] = turns.finished.points[index]
    unfold_notes(turn, <Plane>turns.finished.notes[index])


cdef inline void read_whole_turn(Plane* turn, const TurnLanes* turns, int index) noexcept nogil:
    cdef int plane
    for plane in range(BOARD_PLANES):
        turn[plane] = turns.finished.planes[plane][index]
    read_score(turn, turns, index)


cdef inline void drop_in_every_column(
    TurnLanes* turns, const Drop* drop, Detail detail, const Rules* rules
) noexcept nogil:
    """List the finished turns, in no set order."""
    if drop.rises:
        land_discs(turns, drop, WHOLE_TURNS)
        finish_chains(turns, WHOLE_TURNS, rules)
        raise_rows(turns, drop, detail, rules)
    else:
        land_discs(turns, drop, detail)
    finish_chains(turns, detail, rules)


cdef inline void land_discs(TurnLanes* turns, const Drop* drop, Detail detail) noexcept nogil:
    cdef Lanes[TAGGED_WORDS] turn
    cdef Lanes cell, disc = in_every_lane(drop.disc), hidden = in_every_lane(drop.hidden)
    cdef Lanes rise_due = in_every_lane(ALWAYS if drop.rises else 0)
    cdef int vector, column, plane, legal, quiet, size = turns.boards.size
    turns.popping.size = turns.finished.size = 0
    for vector in range(vectors_for(size)):
        for column in range(SIZE):
            for plane in range(BOARD_PLANES):
                turn[plane] = (<Lanes*>turns.boards.planes[plane])[vector]
            turn[TAG] = (<Lanes*>turns.boards.tags)[vector] + <Word>column
            cell = landing_cells(&turn[0]) & column_cells(column)
            begin_turn(&turn[0], rise_due)
            land(&turn[0], cell, disc)
            write_number(&turn[0], cell, hidden)
            legal = lanes_in_use(vector, size) & lanes_with(cell)
            quiet = list_popping(turns, turn, legal)
            if detail == WHOLE_TURNS:
                append_lanes(&turns.finished, turn, quiet, detail)


cdef inline void finish_chains(TurnLanes* turns, Detail detail, const Rules* rules) noexcept nogil:
    cdef Lanes[TAGGED_WORDS] turn
    cdef Lanes popped
    cdef int vector, size, settled
    while turns.popping.size:
        size, turns.popping.size = turns.popping.size, 0
        (<Lanes*>&turns.coming_waves[size])[0] = in_every_lane(0)  # spare lanes hold anything
        for vector in range(vectors_for(size)):
            read_vector(turn, &turns.popping, vector)
            popped = (<Lanes*>turns.coming_waves)[vector]
            burst(&turn[0], popped, rules)
            fall(&turn[0], popped)
            settled = list_popping(turns, turn, lanes_in_use(vector, size))
            append_lanes(&turns.finished, turn, settled, detail)


cdef inline void raise_rows(
    TurnLanes* turns, const Drop* drop, Detail detail, const Rules* rules
) noexcept nogil:
    cdef Lanes[TAGGED_WORDS] turn
    cdef Lanes new_row
    cdef int vector, plane, settled, size = turns.finished.size
    turns.finished.size = 0
    for vector in range(vectors_for(size)):
        read_vector(turn, &turns.finished, vector)
        new_row = rise(&turn[0], rules) & BOTTOM_ROW
        for plane in range(ONES, FOURS + 1):
            turn[plane] |= new_row & drop.row[plane]
        settled = list_popping(turns, turn, lanes_in_use(vector, size))
        append_lanes(&turns.finished, turn, settled, detail)


cdef inline int list_popping(TurnLanes* turns, Lanes* turn, int lanes) noexcept nogil:
    """List those of these lanes that have a wave to come, and return the others."""
    cdef Lanes popped = matches(turn)
    cdef int popping = lanes & lanes_with(popped)
    store_packed(&turns.coming_waves[turns.popping.size], popped, popping)
    append_lanes(&turns.popping, turn, popping, WHOLE_TURNS)
    return lanes ^ popping


cdef inline void append_lanes(
    TurnList* listed, const Lanes* turn, int lanes, Detail detail
) noexcept nogil:
    """A list may be rewritten as it is read, since this never writes past the vector last read."""
    cdef Lanes notes = (turn[TAG] << 8) | (turn[WAVES] << 1) | (turn[RISE_DUE] & ONE)
    cdef int plane, size = listed.size
    if detail == WHOLE_TURNS:
        for plane in range(BOARD_PLANES):
            store_packed(&listed.planes[plane][size], turn[plane], lanes)
    store_packed(&listed.points[size], turn[POINTS], lanes)
    store_packed(&listed.notes[size], notes, lanes)
    listed.size = size + count_lanes(lanes)


cdef inline void read_vector(Lanes* turn, TurnList* listed, int vector) noexcept nogil:
    cdef int plane
    for plane in range(BOARD_PLANES):
        turn[plane] = (<Lanes*>listed.planes[plane])[vector]
    turn[POINTS] = (<Lanes*>listed.points)[vector]
    unfold_notes(turn, (<Lanes*>listed.notes)[vector])


cdef inline void unfold_notes(plane_t* turn, plane_t notes) noexcept nogil:
    turn[TAG] = notes >> 8
    turn[WAVES] = (notes >> 1) & <Plane>0x7F
    turn[RISE_DUE] = where_odd(notes)


cdef inline int vectors_for(int size) noexcept nogil:
    return (size + LANES - 1) // LANES


cdef inline int lanes_in_use(int vector, int size) noexcept nogil:
    """In this vector of a list. A set of lanes has a bit for each."""
    return (1 << min(size - LANES * vector, <int>LANES)) - 1


cdef inline int lanes_with(Lanes cells) noexcept nogil:
    return lanes_signs(~where_zero(cells))

# The built-in players. Those that look ahead try a column in each lane, and see blanks open.

from libc.stdint cimport INT64_MAX, INT64_MIN, int64_t

from rules.bits cimport (
    ABOVE_BOARD, LANES, ONE, SIZE, TOP_ROW, Lanes, Plane, Word, blend, count, plane_t, spread,
    where_zero,
)
from rules.board cimport FILLED, SOLID_DIGIT, landing_cells, whole_columns
from rules.luck cimport PLAYER_CHOICE, draw_below, open_stream
from rules.position cimport Position, begin_drop, end_drop, landing_cell
from rules.rules cimport Rules, has_disc
from rules.turn cimport LOST, POINTS, TURN_WORDS, finish_turn, turn_value

cdef enum:
    SLOTS = 8  # the columns, rounded up to whole vectors

ctypedef struct Outcomes:  # of one disc's drop in each column
    Plane turns[TURN_WORDS][SLOTS]
    int64_t values[SLOTS]  # INT64_MIN for a full column


cdef inline int by_preference(int rank) noexcept nogil:
    """The columns in the order that breaks ties, from the middle outwards."""
    return b"\3\2\4\1\5\0\6"[rank]


cdef inline plane_t random_landing(plane_t* board, plane_t key, plane_t n) noexcept nogil:
    """The random player's n-th choice, as the cell where the disc lands."""
    cdef plane_t stream = open_stream(key, n, PLAYER_CHOICE)
    cdef plane_t open_columns = (~board[FILLED] & TOP_ROW) >> 6
    cdef plane_t wanted = draw_below(&stream, count(open_columns)) + ONE
    # Each byte gets the number of open columns so far, less the one wanted, plus 128.
    cdef plane_t tallies = running_sum((open_columns | (ONE << 7)) - wanted)
    cdef plane_t reached = tallies & ABOVE_BOARD
    cdef plane_t first_reached = reached & ~(reached << 8)
    return landing_cells(board) & whole_columns(first_reached)


cdef inline plane_t running_sum(plane_t counts) noexcept nogil:
    counts += counts << 8
    counts += counts << 16
    return counts + (counts << 32)


cdef inline void find_landings(Plane* cells, Position* position) noexcept nogil:
    cdef int column
    for column in range(SLOTS):
        cells[column] = landing_cell(position, column)


cdef inline Lanes try_cells(
    Lanes* turn, Position* position, Lanes cells, const Rules* rules
) noexcept nogil:
    """Play a turn in each lane and return its value, or INT64_MIN where there is no cell."""
    cdef Lanes closed = where_zero(cells)
    begin_drop(turn, position, cells)
    finish_turn(turn, rules)
    return blend(closed, spread(closed, <Word>INT64_MIN), turn_value(turn))


cdef inline void drop_everywhere(
    Outcomes* outcomes, Position* position, const Rules* rules
) noexcept nogil:
    cdef Lanes[TURN_WORDS] turn
    cdef Plane[SLOTS] cells
    cdef int vector, word
    find_landings(cells, position)
    for vector in range(SLOTS // LANES):
        (<Lanes*>outcomes.values)[vector] = try_cells(
            turn, position, (<Lanes*>cells)[vector], rules
        )
        for word in range(TURN_WORDS):
            (<Lanes*>outcomes.turns[word])[vector] = turn[word]


cdef inline int best_column(const int64_t* values) noexcept nogil:
    cdef int rank, best = by_preference(0)
    for rank in range(1, SIZE):
        best = by_preference(rank) if values[by_preference(rank)] > values[best] else best
    return best


cdef inline void value_one_drop(
    int64_t* values, Position* position, const Rules* rules
) noexcept nogil:
    """The greedy player's columns."""
    cdef Outcomes outcomes
    cdef int column
    drop_everywhere(&outcomes, position, rules)
    for column in range(SIZE):
        values[column] = outcomes.values[column]


cdef inline int64_t best_drop(
    Position* position, const Plane* cells, int64_t enough, const Rules* rules
) noexcept nogil:
    """The best column's value, or any that is `enough`."""
    cdef Lanes[TURN_WORDS] turn
    cdef int64_t[LANES] values
    cdef int64_t best = INT64_MIN
    cdef int vector, lane
    for vector in range(SLOTS // LANES):
        (<Lanes*>values)[0] = try_cells(turn, position, (<Lanes*>cells)[vector], rules)
        for lane in range(LANES):
            best = max(best, values[lane])
        if best >= enough:
            break
    return best


cdef inline int64_t worst_second_drop(
    Position* position, int64_t cutoff, int* worst_disc, const Rules* rules
) noexcept nogil:
    """The least, over the discs, of the best drop's value; or any that is below `cutoff`.

    The disc that was worst last time goes first, since it is the likeliest to cut.
    """
    cdef Plane[SLOTS] cells
    cdef int64_t value, worst = INT64_MAX
    cdef int offset, first = worst_disc[0]
    find_landings(cells, position)
    for offset in range(SOLID_DIGIT):
        position.disc = (first - 1 + offset) % SOLID_DIGIT + 1
        if not has_disc(rules.discs, position.disc):
            continue
        value = best_drop(position, cells, worst, rules)
        if value < worst:
            worst = value
            worst_disc[0] = position.disc
            if worst < cutoff:
                break
    return worst


cdef inline void value_two_drops(
    int64_t* values, Position* position, bint exact, const Rules* rules
) noexcept nogil:
    """The simple player's columns. Unless `exact`, only the best is sure to get its own value."""
    cdef Outcomes first
    cdef Position after
    cdef Plane[TURN_WORDS] turn
    cdef int64_t points, best = 2 * <int64_t>LOST
    cdef int column, word, worst_disc = SIZE
    drop_everywhere(&first, position, rules)
    for column in range(SIZE):
        values[column] = INT64_MIN if first.values[column] == INT64_MIN else best
    while True:
        column = best_column(first.values)  # the greedy order finds the best column early
        if first.values[column] <= LOST:
            return
        first.values[column] = INT64_MIN
        for word in range(TURN_WORDS):
            turn[word] = first.turns[word][column]
        after = position[0]
        end_drop(&after, turn, rules)
        points = turn[POINTS]
        values[column] = points + worst_second_drop(
            &after, INT64_MIN if exact else best - points, &worst_disc, rules
        )
        best = max(best, values[column])

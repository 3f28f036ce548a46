# Single turns, for Position, Turn and Game.

from libc.stdint cimport int64_t

from bits cimport Plane, column_cells, lowest_index, popcount
from board cimport BOARD_PLANES, CRACKED, FILLED, SOLID, burden, full_columns
from dealer cimport Dealer
from game cimport begin_lineage, drop_and_deal
from luck cimport mix
from position cimport Position, count_drop, end_drop, landing_cell, rise_follows
from rules cimport Rules, drops_in_level
from steps cimport BURST, ENDED, FELL, OPENED, ROSE, Lineage, Play, Step, begin_play, show, step
from turn cimport POINTS, RISE_DUE, WAVES, turn_value


cdef class Replay:
    """A turn played with given numbers, as far as they last."""

    cdef Position position
    cdef Rules rules
    cdef Lineage lineage
    cdef Play play
    cdef tuple shown

    def __cinit__(self, tuple position, int column, tuple shown not None, bytes lineage=None):
        read_position(&self.position, &self.rules, position)
        require_drop(&self.position, column)
        if lineage is not None:
            read_lineage(&self.lineage, lineage)
        self.shown = shown
        begin_play(&self.play, &self.position, column, &self.lineage)

    cdef int advance(self) except -1:
        """Take the next step. It is OPENED only if the numbers have run out."""
        cdef Step done = step(&self.play, &self.rules)
        while done == OPENED and self.play.reveals < len(self.shown):
            show(&self.play, self.shown[self.play.reveals])
            done = step(&self.play, &self.rules)
        return done

    cdef int run(self) except -1:
        cdef int done = BURST
        while done != OPENED and done != ENDED:
            done = self.advance()
        return done

    cdef void hold_row_back(self) noexcept:
        """Play on as if no row were due."""
        self.play.turn[RISE_DUE] = 0


cdef tuple outcome_of(Position* after, Plane* turn):
    return (
        board_code(after.board),
        after.drops_left,
        after.level,
        turn[POINTS],
        <int64_t>turn_value(turn),
    )


def follow(tuple position, int column, tuple shown, bint may_rise=True, bytes lineage=None):
    """Play a turn with these reveals.

    Returns (outcome, None, lineage after it), or (None, (cell, subject), None) if a gray needs one
    more. Without `may_rise`, no row rises and the level is left with no drops.
    """
    cdef Replay replay = Replay(position, column, shown, lineage)
    cdef Position before = replay.position
    if not may_rise:
        replay.hold_row_back()
    if replay.run() == OPENED:
        return None, (cell_of(replay.play.cell), replay.play.subject), None
    if not may_rise and full_columns(&replay.play.turn[0]):
        replay.play.turn[RISE_DUE] = rise_follows(&before)  # blocked, so no row was needed
    end_drop(&replay.position, replay.play.turn, &replay.rules)
    if not may_rise:
        count_drop(&before, False, &replay.rules)
        replay.position.level, replay.position.drops_left = before.level, before.drops_left
    return outcome_of(&replay.position, replay.play.turn), None, packed_lineage(&replay.lineage)


cdef tuple falls_of(Plane filled, Plane popped):
    """A (from, to) pair of cells for each disc that the wave moves, in reading order."""
    cdef list falls = []
    cdef Plane cell, left = filled & ~popped
    cdef int distance
    while left:
        cell = first_in_reading_order(left)
        left ^= cell
        distance = popcount(popped & (cell - 1) & column_cells(lowest_index(cell) >> 3))
        if distance:
            falls.append((cell_of(cell), cell_of(cell >> distance)))
    return tuple(falls)


def narrate(tuple position, int column, tuple shown, bint may_rise=True):
    """The events that these reveals finish, each a kind, the board after it, and its own fields."""
    cdef Replay replay = Replay(position, column, shown)
    cdef Plane* turn = replay.play.turn
    cdef Plane solid, points, popped, filled
    cdef int done, first_reveal
    if not may_rise:
        replay.hold_row_back()
    landing = cell_of(landing_cell(&replay.position, column))
    events = [("landing", board_code(turn), landing, replay.position.disc)]
    while True:
        solid, points, first_reveal = turn[SOLID], turn[POINTS], replay.play.reveals
        done = replay.advance()
        if done == ROSE:
            events.append(("rise", board_code(turn), replay.position.level + 1))
            if turn[POINTS] != points:
                events.append(("bonus", board_code(turn), "level", turn[POINTS] - points))
            continue
        if done != BURST:
            return events
        popped, filled = replay.play.popped, turn[FILLED]
        cracked, opened = cells_of(solid & turn[CRACKED]), cells_of(replay.play.waiting)
        if replay.advance() != FELL:
            return events
        wave_pay = popcount(popped) * wave_points[turn[WAVES]]
        events.append((
            "wave", board_code(turn), turn[WAVES], wave_pay, cells_of(popped), cracked,
            tuple(zip(opened, shown[first_reveal:])), falls_of(filled, popped),
        ))
        if turn[POINTS] != points + wave_pay:
            events.append(("bonus", board_code(turn), "clear", turn[POINTS] - points - wave_pay))


def popped_before_pause(tuple position, int column, tuple shown):
    """The cells that pop in the wave where these reveals run out."""
    cdef Replay replay = Replay(position, column, shown)
    replay.run()
    return cells_of(replay.play.popped)


def drop(tuple position, int column, bytes lineage not None, Plane seed, tuple dealer):
    """Play a game's turn against a built-in dealer: (outcome, reveals, lineage, next disc or 0)."""
    cdef Position now
    cdef Rules rules
    cdef Lineage line
    cdef Dealer opponent
    cdef Play play
    cdef int disc = 0
    read_position(&now, &rules, position)
    require_drop(&now, column)
    read_lineage(&line, lineage)
    read_dealer(&opponent, dealer)
    if opponent.malice:
        with nogil:
            disc = drop_and_deal(&play, &now, column, &line, &opponent, mix(seed), &rules)
    else:  # too brief to be worth the wait for the GIL afterwards
        disc = drop_and_deal(&play, &now, column, &line, &opponent, mix(seed), &rules)
    reveals = tuple((<char*>play.shown)[:play.reveals])
    return outcome_of(&now, play.turn), reveals, packed_lineage(&line), disc


def first_lineage(str code):
    """The lineage of a game that starts on this board."""
    cdef Position start
    cdef Lineage lineage
    read_board(start.board, code)
    begin_lineage(&lineage, &start)
    return packed_lineage(&lineage)


def board_burden(str code):
    cdef Plane[BOARD_PLANES] board
    read_board(board, code)
    return burden(&board[0])


def level_drops(tuple rules, int level):
    cdef Rules read
    read_rules(&read, rules)
    return drops_in_level(&read, level)

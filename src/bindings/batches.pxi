# Many games side by side, for GameBatch.

from libc.stdint cimport int64_t, uint8_t, uint16_t

from batch.afterstates cimport Afterstates, sample_afterstates
from batch.drops cimport PASS, Choices, begin_game, decide_drops, drop_in_lanes, play_decided_drops
from batch.storage cimport SHORT_GAME, Batch, StoredGame, load_position, store_position
from movers.budget cimport WorkBudget, spend
from movers.dealer cimport Dealer, deal
from movers.game cimport WORK_IN_A_DROP
from rules.bits cimport BOTTOM_ROW, CELLS, SIZE, Plane, store_bytes
from rules.board cimport full_columns, write_digits
from rules.luck cimport SAMPLED_GRAY, draw, mix, open_stream
from rules.position cimport Position, landing_cell
from rules.rules cimport MOST_WAVES, Rules

SHORT_GAME_DROPS = SHORT_GAME


cdef uint16_t* origins_in(uint16_t[::1] half, Py_ssize_t games) except? NULL:
    if half is None:
        return NULL
    require(len(half) == CELLS * games, "49 origins a game")
    return &half[0]


cdef class GameArray:
    """Plays on arrays that the caller owns, which is how they pickle. It is for one thread."""

    cdef Batch batch
    cdef Position opening
    cdef Rules rules
    cdef object arrays

    def __cinit__(
        self, opening, StoredGame[::1] games not None, uint16_t[::1] low, uint16_t[::1] high
    ):
        """Each half of the origins is None, or has 49 entries a game."""
        read_position(&self.opening, &self.rules, opening)
        require(len(games) > 0, "a stored")
        self.arrays = games, low, high
        self.batch = Batch(
            &games[0], len(games), origins_in(low, len(games)), origins_in(high, len(games))
        )

    def start(self, const int64_t[::1] games not None, Plane first_seed, dealer):
        """Begin these games anew, with seeds in a row. If it raises, none has changed."""
        cdef Dealer opponent
        cdef Py_ssize_t index, count = len(games)
        cdef uint8_t[::1] discs = bytearray(count)
        read_dealer(&opponent, dealer)
        for index in range(count):
            require(0 <= games[index] < self.batch.size, "a game of the batch")
        with nogil:
            for index in range(count):
                spend(&opponent.budget, 1)
                discs[index] = deal(
                    &opponent, &self.opening, mix(first_seed + index), 1, &self.rules
                )
            for index in range(count):
                begin_game(&self.batch, games[index], first_seed + index, self.opening, discs[index])

    def put(self, Py_ssize_t game, position, seed, score, drops, bint truncated):
        """StoredGame a game that is played elsewhere."""
        cdef Position now
        require(0 <= game < self.batch.size, "a game of the batch")
        read_any_position(&now, position)
        cdef StoredGame* stored = &self.batch.games[game]
        store_position(stored, &now)
        stored.seed, stored.score, stored.drops, stored.truncated = seed, score, drops, truncated

    cdef first_refused(self, int64_t[::1] columns, const uint8_t[::1] resting):
        """Also makes each game that does not drop pass."""
        cdef Position position
        cdef Py_ssize_t game
        for game in range(self.batch.size):
            load_position(&position, &self.batch.games[game])
            if not position.disc or (resting is not None and resting[game]):
                columns[game] = PASS
            elif not (0 <= columns[game] < SIZE and landing_cell(&position, columns[game])):
                return game
        return None

    def drop(
        self,
        int64_t[::1] columns not None,
        const uint8_t[::1] resting,
        int64_t[::1] points not None,
        dealer,
    ):
        """Drop in each game that is not over or resting; or in none, and return one that cannot."""
        cdef Dealer opponent
        read_dealer(&opponent, dealer)
        require(len(columns) == len(points) == self.batch.size, "a column and points a game")
        require(resting is None or len(resting) == self.batch.size, "a flag a game")
        if (refused := self.first_refused(columns, resting)) is not None:
            return refused
        if self.batch.low_origins:
            self.drop_against_search(&columns[0], &points[0], &opponent)
        else:
            with nogil:
                drop_in_lanes(&self.batch, &columns[0], &points[0], &self.rules)

    cdef drop_against_search(self, const int64_t* columns, int64_t* points, Dealer* dealer):
        cdef Choices choices = Choices(NULL, 0, 0, 0)
        cdef bytearray numbers = bytearray()
        while choices.games < self.batch.size:
            numbers += bytes(2 * self.batch.size + MOST_WAVES)
            choices.numbers = numbers
            choices.room = len(numbers)
            try:
                with nogil:
                    decide_drops(&self.batch, columns, &choices, dealer, &self.rules)
            except SearchLimitError as error:
                raise SearchLimitError(f"in game {choices.games}, {error}") from None
        with nogil:
            play_decided_drops(&self.batch, columns, choices.numbers, points, &self.rules)

    def write_boards(self, uint8_t[::1] digits not None):
        cdef Py_ssize_t game
        require(len(digits) == CELLS * self.batch.size, "49 digits a game")
        with nogil:
            for game in range(self.batch.size):
                write_digits(self.batch.games[game].board, &digits[CELLS * game], 0)

    def write_legal(self, uint8_t[::1] legal not None):
        cdef Py_ssize_t game
        cdef Plane open_columns
        require(len(legal) == SIZE * self.batch.size, "7 columns a game")
        for game in range(self.batch.size):
            open_columns = ~full_columns(&self.batch.games[game].board[0]) >> 6 & BOTTOM_ROW
            open_columns = open_columns if self.batch.games[game].disc else 0
            store_bytes(&legal[SIZE * game], open_columns, SIZE)

    def write_afterstates(
        self,
        Plane seed,
        uint8_t[::1] boards not None,
        int64_t[::1] points not None,
        int64_t[::1] drops_left not None,
        uint8_t[::1] over not None,
    ):
        cdef Py_ssize_t game, entries = SIZE * self.batch.size
        cdef Position position
        cdef WorkBudget budget
        cdef Plane stream
        require(len(boards) == CELLS * entries, "49 digits a column")
        require(len(points) == len(drops_left) == len(over) == entries, "7 entries a game")
        cdef Afterstates out = Afterstates(&boards[0], &points[0], &drops_left[0], &over[0])
        start_budget(&budget, None)
        with nogil:
            for game in range(self.batch.size):
                spend(&budget, WORK_IN_A_DROP)
                load_position(&position, &self.batch.games[game])
                stream = open_stream(mix(seed), <Plane>game, SAMPLED_GRAY)
                sample_afterstates(out, game, position, draw(&stream), &self.rules)

"""Many games, stepped together by calls on NumPy arrays."""

from __future__ import annotations

from copy import copy
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from drop7._base import backend
from drop7._base.checks import integer, seed_range, valid_seed, wrong_type
from drop7._base.seam import CompiledDealer
from drop7._movers.descriptions import describe, is_built_in
from drop7._playing.referee import Referee, starting_position
from drop7._playing.state import GameState
from drop7.board import SIZE, Board
from drop7.dealers import Dealer, as_dealer
from drop7.errors import Drop7Error
from drop7.position import Position, open_column, require_unfinished
from drop7.rules import Rules

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

MAX_SIZE = 10_000_000

_STORED_GAME = np.dtype(  # the core's StoredGame, which checks that they agree
    [
        ("board", np.uint64, 6),
        ("seed", np.uint64),
        ("score", np.int64),
        ("drops", np.int32),
        ("drops_left", np.int32),
        ("level", np.int32),
        ("disc", np.uint8),
        ("truncated", np.uint8),
    ],
    align=True,
)


class Afterstates(NamedTuple):
    """A turn's outcome for each game and each column: every array starts with those two axes.

    A column that cannot be played keeps the board as it is, with no points, and counts as `over`.
    """

    boards: NDArray[np.uint8]
    points: NDArray[np.int64]
    drops_left: NDArray[np.int64]
    over: NDArray[np.bool_]


class GameBatch:
    """`size` games side by side. Game i is `Game(dealer, rules=rules, seed=first_seed + i)`.

    Each property is a new array with an entry a game. A call that fails changes no game, and
    one that Ctrl-C stops has changed all or none. A dealer written in Python works too, at the
    speed of `Game`. Give each thread a batch of its own: a call that meets another raises
    `Drop7Error`, and a property that is read during one may show it half done.
    """

    def __init__(
        self,
        size: int,
        dealer: Dealer | str = "evil",
        *,
        rules: Rules | str | None = None,
        first_seed: int = 0,
    ) -> None:
        size = integer("size", size, 1, MAX_SIZE)
        self._dealer = as_dealer(dealer)
        self._opening = require_unfinished(starting_position(rules, None))
        self._next_seed = valid_seed(first_seed, "first_seed")
        self._games = np.zeros(size, _STORED_GAME)
        self._compiled = describe(self._dealer).compiled
        searches = self._compiled and not self._compiled.is_fair
        self._low_origins = np.zeros(size * SIZE * SIZE, np.uint16) if searches else None
        self._high_origins: NDArray[np.uint16] | None = None
        self._states: dict[int, GameState] = {}  # of the games that a Python dealer deals
        self._lock = Lock()
        self._open_array()
        self.reset()

    def __len__(self) -> int:
        return len(self._games)

    @property
    def dealer(self) -> Dealer:
        """The opponent in every game."""
        return self._dealer

    @property
    def rules(self) -> Rules:
        """The rules of every game."""
        return self._opening.rules

    @property
    def boards(self) -> NDArray[np.uint8]:
        """The digits of each `Board`, shaped (size, 7, 7)."""
        boards = np.empty((len(self), SIZE, SIZE), np.uint8)
        self._array.write_boards(boards.ravel())
        return boards

    @property
    def legal(self) -> NDArray[np.bool_]:
        """Which columns are open, shaped (size, 7). A finished game has none."""
        legal = np.empty((len(self), SIZE), np.bool_)
        self._array.write_legal(legal.ravel().view(np.uint8))
        return legal

    @property
    def discs(self) -> NDArray[np.uint8]:
        """The disc in hand, or 0 once the game is over."""
        return self._games["disc"].astype(np.uint8)

    @property
    def drops_left(self) -> NDArray[np.int64]:
        """The drops until the next row rises, the disc in hand included."""
        return self._games["drops_left"].astype(np.int64)

    @property
    def levels(self) -> NDArray[np.int64]:
        """The level reached."""
        return self._games["level"].astype(np.int64)

    @property
    def scores(self) -> NDArray[np.int64]:
        """The points so far."""
        return self._games["score"].astype(np.int64)

    @property
    def drops(self) -> NDArray[np.int64]:
        """The drops so far."""
        return self._games["drops"].astype(np.int64)

    @property
    def seeds(self) -> NDArray[np.uint64]:
        """The seed of the game that is in each place now."""
        return self._games["seed"].astype(np.uint64)

    @property
    def over(self) -> NDArray[np.bool_]:
        """Whether the game is lost or truncated."""
        return ~self._games["disc"].astype(np.bool_)

    @property
    def truncated(self) -> NDArray[np.bool_]:
        """Whether the game ended unlost, as `Game.truncated` says."""
        return self._games["truncated"].astype(np.bool_)

    def position(self, game: int) -> Position:
        """One game's position, to print it or to hand it to a `Player`."""
        game = integer("game", game, 0, len(self) - 1)
        stored, digits = self._games[game], np.empty((SIZE, SIZE), np.uint8)
        alone = backend.core.GameArray(self._opening, self._games[game : game + 1], None, None)
        alone.write_boards(digits.ravel())
        disc = stored["disc"] or None
        return Position(Board(digits), disc, stored["drops_left"], stored["level"], self.rules)

    def drop(self, columns: ArrayLike) -> NDArray[np.int64]:
        """Drop each game's disc in its column, and return the points.

        A finished game is passed over, whatever its column. One bad column refuses the whole call.
        """
        return self._drop(self._one_a_game("columns", columns, "iu", "integers"), resting=None)

    def reset(self, mask: ArrayLike | None = None) -> None:
        """Start new games where the mask is true, or everywhere, with the next unused seeds."""
        if mask is None:
            games = np.arange(len(self), dtype=np.int64)
        else:
            games = np.flatnonzero(self._one_a_game("mask", mask, "b", "booleans")).astype(np.int64)
        if not len(games):
            return
        with self._unshared():
            seeds = seed_range(self._next_seed, len(games))
            try:
                self._start(games, seeds)
            finally:  # Ctrl-C may come just after the games have begun
                if int(self._games["seed"][games[-1]]) == seeds[-1]:
                    self._next_seed = seeds.stop

    def afterstates(self, seed: int) -> Afterstates:
        """What each column would lead to, if the grays hid numbers drawn from this seed.

        They are never the real numbers, even with a game's own seed. A game's columns share them.
        """
        seed, shape = valid_seed(seed), (len(self), SIZE)
        boards, over = np.empty((*shape, SIZE, SIZE), np.uint8), np.empty(shape, np.bool_)
        points, drops_left = np.empty(shape, np.int64), np.empty(shape, np.int64)
        with self._unshared():
            self._array.write_afterstates(
                seed,
                boards.ravel(),
                points.ravel(),
                drops_left.ravel(),
                over.ravel().view(np.uint8),
            )
        return Afterstates(boards, points, drops_left, over)

    def __repr__(self) -> str:
        return f"<GameBatch of {len(self):,} against {self._dealer!r}, {self.over.sum():,} over>"

    def __getstate__(self) -> dict[str, Any]:
        with self._unshared():
            return {
                key: value for key, value in vars(self).items() if key not in ("_array", "_lock")
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Copies, so that copy.copy goes on by itself, and read-only pickle buffers will do.
        for key, value in state.items():
            setattr(self, key, copy(value) if isinstance(value, (np.ndarray, dict)) else value)
        self._lock = Lock()
        self._open_array()

    def _open_array(self) -> None:
        origins = self._low_origins, self._high_origins
        self._array = backend.core.GameArray(self._opening, self._games, *origins)

    def _unshared(self) -> Lock:
        if self._lock.locked():
            raise Drop7Error(
                "this batch is in the middle of a call, so neither its own dealer "
                "nor another thread can use it"
            )
        return self._lock

    def _one_a_game(self, what: str, values: ArrayLike, kinds: str, expected: str) -> NDArray[Any]:
        try:
            array = np.asarray(values)
        except ValueError as error:
            raise Drop7Error(f"{what} must have shape ({len(self)},): {error}") from None
        if array.dtype.kind not in kinds and array.size:
            raise wrong_type(what, f"an array of {expected}", values)
        if array.shape != (len(self),):
            raise Drop7Error(f"{what} must have shape ({len(self)},), not {array.shape}")
        return array

    def _compiled_dealer(self) -> CompiledDealer | None:
        if self._compiled and not is_built_in(self._dealer):
            raise Drop7Error(
                "the dealer was patched after this batch was made, and the batch plays the "
                "original in compiled code; patch it first, and then make the batch"
            )
        return self._compiled

    def _start(self, games: NDArray[np.int64], seeds: range) -> None:
        if compiled := self._compiled_dealer():
            self._array.start(games, seeds.start, compiled)
            return
        states = [self._referee(seed).first_state() for seed in seeds]
        for game, seed, state in zip(games.tolist(), seeds, states, strict=True):
            self._store(game, seed, state)

    def _drop(self, columns: NDArray[Any], resting: NDArray[np.bool_] | None) -> NDArray[np.int64]:
        """Resting games are passed over like finished ones."""
        with self._unshared():
            compiled = self._compiled_dealer()
            if not compiled:
                return self._drop_in_python(columns.tolist(), resting)
            self._make_room_for_long_games()
            points = np.zeros(len(self), np.int64)
            flags = None if resting is None else resting.view(np.uint8)
            # The core gets a copy, which no other thread can change once it is checked.
            refused = self._array.drop(columns.astype(np.int64), flags, points, compiled)
            if refused is not None:
                _check_column(refused, self.position(refused), columns[refused])
            return points

    def _make_room_for_long_games(self) -> None:
        halved = self._low_origins is not None and self._high_origins is None
        if halved and self._games["drops"].max() + 1 >= backend.core.SHORT_GAME_DROPS:
            self._high_origins = np.zeros(len(self) * SIZE * SIZE, np.uint16)
            self._open_array()

    def _drop_in_python(
        self, columns: list[int], resting: NDArray[np.bool_] | None
    ) -> NDArray[np.int64]:
        passing = self.over if resting is None else self.over | resting
        playing = {game: self._states[game] for game in np.flatnonzero(~passing).tolist()}
        for game, state in playing.items():
            _check_column(game, state.position, columns[game])
        scores, seeds = self.scores, self.seeds.tolist()
        after = [self._referee(seeds[game]).after(playing[game], columns[game]) for game in playing]
        for game, state in zip(playing, after, strict=True):
            self._store(game, seeds[game], state)
        return self.scores - scores

    def _referee(self, seed: int) -> Referee:
        return Referee(self._dealer, seed, self._opening)

    def _store(self, game: int, seed: int, state: GameState) -> None:
        self._states[game] = state
        self._array.put(game, state.position, seed, state.score, state.drops, state.truncated)


def _check_column(game: int, position: Position, column: int) -> None:
    try:
        open_column(position, column)
    except Drop7Error as error:
        raise Drop7Error(f"in game {game}, {error}") from None

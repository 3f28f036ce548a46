from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from drop7._base.seam import Cell, CompiledDealer, Outcome, Pause
from drop7.position import Position
from drop7.rules import Rules

_T = TypeVar("_T")

MAX_DROPS: int
MAX_WAVES: int
LOST_VALUE: int
SHORT_GAME_DROPS: int
TIE_ORDER: tuple[int, ...]

def widest_lanes() -> int: ...
def unchecked(kind: type[_T], *fields: object) -> _T: ...
def follow(
    position: Position,
    column: int,
    shown: tuple[int, ...],
    out_of_rows: bool = False,
    lineage: bytes | None = None,
) -> Outcome | Pause: ...
def narrate(
    position: Position, column: int, shown: tuple[int, ...], out_of_rows: bool = False
) -> list[tuple[str, dict[str, Any]]]: ...
def popped_before_pause(
    position: Position, column: int, shown: tuple[int, ...]
) -> tuple[Cell, ...]: ...
def drop(
    position: Position, column: int, lineage: bytes, seed: int, dealer: CompiledDealer
) -> Outcome: ...
def first_lineage(code: str) -> bytes: ...
def plain_code(cells: object) -> str | None: ...
def board_burden(code: str) -> int: ...
def level_drops(rules: Rules, level: int) -> int: ...
def disc_values(position: Position, dealer: CompiledDealer) -> dict[int, int]: ...
def reveal_values(
    position: Position, column: int, shown: tuple[int, ...], dealer: CompiledDealer
) -> dict[int, int]: ...
def column_values(position: Position, player: str) -> dict[int, int]: ...
def choose_column(position: Position, player: str, seed: int = 0, n: int = 0) -> int: ...
def random_word(seed: int, subject: int, index: int) -> int: ...
def seed_for_player(seed: int) -> int: ...
def play_games(
    start: Position,
    dealer: CompiledDealer,
    player: str,
    first_seed: int,
    max_drops: int,
    levels: NDArray[np.int64],
    scores: NDArray[np.int64],
    drops: NDArray[np.int64],
    truncated: NDArray[np.uint8],
) -> None: ...

class GameArray:
    def __init__(
        self,
        opening: Position,
        seats: NDArray[np.void],
        low: NDArray[np.uint16] | None,
        high: NDArray[np.uint16] | None,
    ) -> None: ...
    def start(self, games: NDArray[np.int64], first_seed: int, dealer: CompiledDealer) -> None: ...
    def put(
        self,
        game: int,
        position: Position,
        seed: int,
        score: int,
        drops: int,
        truncated: bool,
    ) -> None: ...
    def drop(
        self,
        columns: NDArray[np.int64],
        resting: NDArray[np.uint8] | None,
        points: NDArray[np.int64],
        dealer: CompiledDealer,
    ) -> int | None: ...
    def write_boards(self, digits: NDArray[np.uint8]) -> None: ...
    def write_legal(self, legal: NDArray[np.uint8]) -> None: ...
    def write_afterstates(
        self,
        seed: int,
        boards: NDArray[np.uint8],
        points: NDArray[np.int64],
        drops_left: NDArray[np.int64],
        over: NDArray[np.uint8],
    ) -> None: ...

MAX_HORIZON: int

class Solving:
    def __init__(self, position: Position, horizon: int, limit: int | None) -> None: ...
    def disc(self, disc: int | None) -> float: ...
    def column(self, column: int) -> float: ...
    def reveal(self, column: int, shown: tuple[int, ...], number: int) -> float: ...

MAX_DEPTH: int
WIDTHS: range
LONGEST_TRAINING_GAME: int

class Network:
    def __init__(self, width: int, trained_under: Rules, weights: bytes) -> None: ...
    def weights(self) -> bytes: ...

class Trainer:
    def __init__(
        self,
        network: Network,
        floats: NDArray[np.float32],
        start: Position,
        hostile: bool,
        seed: int,
        pool_size: int,
        td_lambda: float,
        decay: float,
    ) -> None: ...
    def play(self, least_drops: int, rate: float, batch: int) -> tuple[int, int]: ...
    def review(
        self, positions: list[Position], columns: list[int], rate: float, batch: int
    ) -> None: ...

def net_layers(width: int) -> dict[str, tuple[int, ...]]: ...
def expert_values(
    network: Network, position: Position, depth: int, wary: bool
) -> dict[int, float]: ...
def nemesis_disc_values(network: Network, position: Position, ahead: int) -> dict[int, float]: ...
def nemesis_reveal_values(
    network: Network, position: Position, column: int, shown: tuple[int, ...], ahead: int
) -> dict[int, float]: ...

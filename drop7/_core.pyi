from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# first_drops, least_drops, gray_share, level_bonus, clear_bonus
PackedRules: TypeAlias = tuple[int, int, float, int, int]
# board code, disc or 0, drops_left, level, rules
PackedPosition: TypeAlias = tuple[str, int, int, int, PackedRules]
# malice, limit
PackedDealer: TypeAlias = tuple[float, int | None]
# board code, drops_left, level, points, value
Outcome: TypeAlias = tuple[str, int, int, int, int]
# the cell and the subject of a gray that needs a number
Pause: TypeAlias = tuple[tuple[int, int], int]

MAX_DROPS: int
LOST_VALUE: int
SHORT_GAME_DROPS: int

def widest_lanes() -> int: ...
def follow(
    position: PackedPosition,
    column: int,
    shown: tuple[int, ...],
    may_rise: bool = True,
    lineage: bytes | None = None,
) -> tuple[Outcome, None, bytes] | tuple[None, Pause, None]: ...
def narrate(
    position: PackedPosition, column: int, shown: tuple[int, ...], may_rise: bool = True
) -> list[tuple[Any, ...]]: ...
def popped_before_pause(
    position: PackedPosition, column: int, shown: tuple[int, ...]
) -> tuple[tuple[int, int], ...]: ...
def drop(
    position: PackedPosition, column: int, lineage: bytes, seed: int, dealer: PackedDealer
) -> tuple[Outcome, tuple[int, ...], bytes, int]: ...
def first_lineage(code: str) -> bytes: ...
def board_burden(code: str) -> int: ...
def level_drops(rules: PackedRules, level: int) -> int: ...
def disc_values(position: PackedPosition, limit: int | None) -> dict[int, int]: ...
def reveal_values(
    position: PackedPosition, column: int, shown: tuple[int, ...], limit: int | None
) -> dict[int, int]: ...
def column_values(position: PackedPosition, player: str) -> dict[int, int]: ...
def choose_column(position: PackedPosition, player: str, seed: int = 0, n: int = 0) -> int: ...
def random_word(seed: int, subject: int, index: int) -> int: ...
def seed_for_player(seed: int) -> int: ...
def play_games(
    start: PackedPosition,
    dealer: PackedDealer,
    player: str,
    first_seed: int,
    max_drops: int,
    levels: NDArray[np.int64],
    scores: NDArray[np.int64],
    drops: NDArray[np.int64],
    truncated: NDArray[np.uint8],
) -> None: ...

class Table:
    def __init__(
        self,
        opening: PackedPosition,
        seats: NDArray[np.void],
        low: NDArray[np.uint16] | None,
        high: NDArray[np.uint16] | None,
    ) -> None: ...
    def start(self, games: NDArray[np.int64], first_seed: int, dealer: PackedDealer) -> None: ...
    def put(
        self,
        game: int,
        position: PackedPosition,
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
        dealer: PackedDealer,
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

MAX_DEPTH: int
WIDTHS: range
LONGEST_TRAINING_GAME: int

class Network:
    def __init__(self, width: int, trained_under: PackedRules, weights: bytes) -> None: ...
    def weights(self) -> bytes: ...

class Learner:
    def __init__(
        self,
        network: Network,
        floats: NDArray[np.float32],
        start: PackedPosition,
        hostile: bool,
        seed: int,
        pool_size: int,
        fading: float,
        decay: float,
    ) -> None: ...
    def play(self, least_drops: int, rate: float, batch: int) -> tuple[int, int]: ...
    def review(
        self, positions: list[PackedPosition], columns: list[int], rate: float, batch: int
    ) -> None: ...

def net_layers(width: int) -> dict[str, tuple[int, ...]]: ...
def expert_values(
    network: Network, position: PackedPosition, depth: int, wary: bool
) -> dict[int, float]: ...
def nemesis_disc_values(
    network: Network, position: PackedPosition, ahead: int
) -> dict[int, float]: ...
def nemesis_reveal_values(
    network: Network, position: PackedPosition, column: int, shown: tuple[int, ...], ahead: int
) -> dict[int, float]: ...

"""The numbers that differ from one kind of game to another."""

from __future__ import annotations

from drop7 import _backend
from drop7._checks import chance, from_fields, integer, known_name, wrong_type
from drop7._value import Value
from drop7.board import SOLID, Board
from drop7.errors import Drop7Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from drop7._core import PackedRules

NUMBERS = range(1, 8)
MAX_DROPS = _backend.core.MAX_DROPS
MAX_BONUS = 10**9  # with MAX_DROPS, this keeps every score below 2**53, exact even in JavaScript

_FIELDS = ("opening", "first_drops", "least_drops", "gray_share", "level_bonus", "clear_bonus")


class Rules(Value):
    """A kind of game. `Rules()` is "standard"; `Rules.named` has the presets."""

    __slots__ = ("_opening", "_packed")
    _packed: PackedRules

    def __init__(
        self,
        opening: Board | str = "0" * 49,
        first_drops: int = 5,
        least_drops: int = 5,
        gray_share: float = 0.0,
        level_bonus: int = 0,
        clear_bonus: int = 0,
    ) -> None:
        self._opening = Board(opening)
        self._packed = (
            integer("first_drops", first_drops, 1, MAX_DROPS),
            integer("least_drops", least_drops, 1, MAX_DROPS),
            chance("gray_share", gray_share),
            integer("level_bonus", level_bonus, 0, MAX_BONUS),
            integer("clear_bonus", clear_bonus, 0, MAX_BONUS),
        )
        if least_drops > first_drops:
            raise Drop7Error(
                f"least_drops ({least_drops}) must not be more than first_drops ({first_drops}): "
                "for shorter levels, lower both"
            )

    @staticmethod
    def named(name: str) -> Rules:
        """A preset: "standard", "hardcore" or "normal"."""
        return PRESETS[known_name("rules", name, PRESETS)]

    @property
    def opening(self) -> Board:
        """The board that a game starts on."""
        return self._opening

    @property
    def first_drops(self) -> int:
        """The drops in level 1. Each later level has one fewer, down to `least_drops`."""
        return self._packed[0]

    @property
    def least_drops(self) -> int:
        """The fewest drops that a level has."""
        return self._packed[1]

    @property
    def gray_share(self) -> float:
        """The chance that a randomly dealt disc is a solid gray."""
        return self._packed[2]

    @property
    def level_bonus(self) -> int:
        """The points for each row that rises."""
        return self._packed[3]

    @property
    def clear_bonus(self) -> int:
        """The points for emptying the board."""
        return self._packed[4]

    @property
    def disc_odds(self) -> dict[int, float]:
        """The discs that can be dealt, with their chances under the random dealer. 8 is a gray."""
        odds = {**dict.fromkeys(NUMBERS, (1 - self.gray_share) / 7), SOLID: self.gray_share}
        return {disc: share for disc, share in odds.items() if share}

    @property
    def name(self) -> str | None:
        """The name of the preset that these rules equal, if any."""
        return next((name for name, preset in PRESETS.items() if preset == self), None)

    def replace(self, **changes: Any) -> Rules:
        """These rules with some fields changed."""
        return Rules(**{**self.to_dict(), **changes})

    def to_dict(self) -> dict[str, Any]:
        """Every field, in plain JSON types."""
        return dict(zip(_FIELDS, self._arguments(), strict=True))

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Rules:
        """The rules that `to_dict` described."""
        return from_fields("rules", data, Rules, _FIELDS)

    def __repr__(self) -> str:
        if self.name:
            return f"Rules.named({self.name!r})"
        changed = (item for item in self.to_dict().items() if item not in Rules().to_dict().items())
        return f"Rules({', '.join(f'{field}={value!r}' for field, value in changed)})"

    def _arguments(self) -> tuple[object, ...]:
        return (self._opening.code, *self._packed)


_SOLID_ROW = "0" * 42 + "8" * 7
PRESETS = {
    "standard": Rules(),
    "hardcore": Rules(_SOLID_ROW, level_bonus=17_000, clear_bonus=70_000),
    "normal": Rules(_SOLID_ROW, 30, gray_share=0.3, level_bonus=7_000, clear_bonus=70_000),
}


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, str):
        return Rules.named(rules)
    if not isinstance(rules, Rules):
        raise wrong_type("rules", "Rules or a name", rules)
    return rules

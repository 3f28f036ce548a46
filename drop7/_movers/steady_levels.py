"""The game in which a net learns for "normal" rules, and what its values mean under those.

In the long early levels of "normal" the board hardly affects how long a game lasts, so a net that
learns there forgets how to play. It learns on levels that all have nine drops instead.
"""

from __future__ import annotations

from typing import Any

from drop7.rules import Rules

LEVEL_DROPS = 9
SOUND_BOARD = 380  # about the drops that a good net lasts on such levels, from a sound board
SHORTER_LEVELS = 1 / 6  # the share of that which it lasts once the levels are shorter

_NORMAL = Rules.named("normal")
STEADY_NORMAL = _NORMAL.replace(first_drops=LEVEL_DROPS, least_drops=LEVEL_DROPS)


def needs_stretching(learnt_under: dict[str, Any], rules: Rules) -> bool:
    steady = all(
        learnt_under[field] == getattr(STEADY_NORMAL, field)
        for field in ("first_drops", "least_drops", "gray_share")
    )
    return steady and rules.least_drops < LEVEL_DROPS


def stretch(rules: Rules, level: Any, drops_left: Any) -> Any:
    """What the net's drops to come are multiplied by. It takes numbers or arrays."""
    to_come = rules.first_drops + 1 - level - LEVEL_DROPS  # levels that are no shorter
    easy_drops = drops_left + to_come * LEVEL_DROPS + to_come * (to_come - 1) // 2
    return (to_come >= 0) * easy_drops / SOUND_BOARD + SHORTER_LEVELS

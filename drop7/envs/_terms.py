"""What the three environments agree on: observations, masks, rewards and rendering."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from drop7._base.checks import known_name
from drop7.board import CRACKED, SIZE, SOLID
from drop7.envs._pixels import pixels
from drop7.errors import Drop7Error
from drop7.position import Position
from drop7.rules import MAX_DROPS, Rules
from drop7.turn import LOST, Turn

Observation = dict[str, Any]
Mask = NDArray[np.int8]

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 2


def position_spaces(rules: Rules) -> dict[str, spaces.Space[Any]]:
    return {
        "board": spaces.Box(0, CRACKED, (SIZE, SIZE), np.uint8),
        "disc": spaces.Discrete(SOLID + 1),
        "drops_left": spaces.Discrete(rules.first_drops + 1),
        "level": spaces.Box(1, MAX_DROPS + 1, (1,), np.int64),
    }


def observe(position: Position) -> Observation:
    return {
        "board": np.array(position.board),
        "disc": np.int64(position.disc or 0),
        "drops_left": np.int64(position.drops_left),
        "level": np.array([position.level], np.int64),
    }


def mask_of(allowed: tuple[int, ...], actions: int) -> Mask:
    return np.array([action in allowed for action in range(actions)], np.int8)


def nearest_allowed(actions: Any, masks: NDArray[Any]) -> Any:
    """For each action, the nearest one that its mask allows: the lower, if two are as near."""
    choices = np.arange(masks.shape[-1])
    distances = np.abs(np.subtract.outer(actions, choices))
    return np.where(masks, distances, len(choices)).argmin(axis=-1)


def valid_reward(reward: str) -> str:
    return known_name("reward", reward, ("points", "survival"))


def reward_for(turn: Turn, reward: str) -> float:
    return float(turn.points if reward == "points" else turn.value != LOST)


def valid_render_mode(mode: str | None, modes: list[str]) -> str | None:
    return None if mode is None else known_name("render mode", mode, modes)


def render(position: Position, mode: str | None) -> Any:
    if mode is None:
        return None
    return str(position) if mode == "ansi" else pixels(position)


def not_started() -> Drop7Error:
    return Drop7Error("no game has begun: call reset() first")

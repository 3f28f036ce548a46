"""A `GameBatch` as a Gymnasium vector environment."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from drop7._base.arrays import one_each
from drop7._base.checks import integer, valid_seed
from drop7.batch import MAX_SIZE, GameBatch
from drop7.board import SIZE
from drop7.dealers import Dealer
from drop7.envs import _terms
from drop7.envs._single import Drop7Env
from drop7.envs._terms import Observation
from drop7.errors import Drop7Error
from drop7.rules import MAX_DROPS, Rules

Flags = NDArray[np.bool_]


class Drop7VectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """`num_envs` games of `Drop7Env`, with no Python loop over them.

    The step after a game ends ignores its action and begins another in its place.
    """

    metadata = {**Drop7Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        dealer: Dealer | str = "evil",
        rules: Rules | str | None = None,
        reward: str = "points",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = integer("num_envs", num_envs, 1, MAX_SIZE)
        self._single = single = Drop7Env(dealer, rules, reward, render_mode)
        self.render_mode = single.render_mode
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, self.num_envs)
        self.action_space = batch_space(single.action_space, self.num_envs)
        if max_episode_steps is not None:
            max_episode_steps = integer("max_episode_steps", max_episode_steps, 1, MAX_DROPS)
        self._max_drops = max_episode_steps
        self._row_starts = np.arange(self.num_envs) * SIZE
        self._begun: GameBatch | None = None
        self._ended: Flags = np.zeros(self.num_envs, np.bool_)  # in the last step

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin the games with seeds `seed`, `seed + 1` and so on. Later games count on from there.

        With `options={"reset_mask": booleans}`, only the games that it marks begin again.
        """
        if options and "reset_mask" in options:
            if seed is not None:
                raise Drop7Error("a reset with reset_mask takes no seed: the games have the next")
            self._batch.reset(options["reset_mask"])
            self._ended = self._ended & ~np.asarray(options["reset_mask"])
        else:
            seed = None if seed is None else valid_seed(seed)
            super().reset(seed=seed)
            first_seed = int(self.np_random.integers(2**63)) if seed is None else seed
            dealer, rules = self._single._dealer, self._single._opening.rules
            self._begun = GameBatch(self.num_envs, dealer, rules=rules, first_seed=first_seed)
            self._ended = np.zeros(self.num_envs, np.bool_)
        return self._look(redirected=np.zeros(self.num_envs, np.bool_))

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Drop the disc in hand in every game."""
        batch, restarting = self._batch, self._ended
        columns, legal = self._columns(actions), batch.legal
        redirected = ~(legal.take(self._row_starts + columns) | restarting)
        games = np.flatnonzero(redirected)
        columns[games] = _terms.nearest_allowed(columns[games], legal[games])
        batch.reset(restarting)  # first, so that if either fails, no game in play has moved
        points = batch.drop(columns, where=~restarting)

        observation, info = self._look(redirected)
        truncated = batch.truncated
        lost = (observation["disc"] == 0) & ~truncated
        if self._max_drops:
            truncated |= batch.drops >= self._max_drops
        self._ended = lost | truncated
        earned = points if self._single._reward == "points" else ~lost
        return observation, (earned * ~restarting).astype(np.float64), lost, truncated, info

    def action_masks(self) -> Flags:
        """Which columns are open in each game."""
        return self._batch.legal

    def render(self) -> tuple[Any, ...] | None:
        """Each game's position, as text or as an array of pixels, by `render_mode`."""
        if self.render_mode is None:
            return None
        positions = map(self._batch.position, range(self.num_envs))
        return tuple(_terms.render(position, self.render_mode) for position in positions)

    @property
    def _batch(self) -> GameBatch:
        if self._begun is None:
            raise _terms.not_started()
        return self._begun

    def _columns(self, actions: Any) -> NDArray[np.int64]:
        given = one_each("actions", actions, self.num_envs)
        wrong = ((given < 0) | (given >= SIZE)) & ~self._ended
        if wrong.any():
            game = wrong.argmax()
            raise Drop7Error(f"in game {game}, an action must be from 0 to 6, not {given[game]}")
        return np.where(self._ended, 0, given.astype(np.int64))

    def _look(self, redirected: Flags) -> tuple[Observation, dict[str, Any]]:
        batch = self._batch
        observation = {
            "board": batch.boards,
            "disc": batch.discs.astype(np.int64),
            "drops_left": batch.drops_left,
            "level": batch.levels[:, np.newaxis],
        }
        info = {
            "action_mask": batch.legal.view(np.int8),
            "score": batch.scores,
            "redirected": redirected,
        }
        # Gymnasium's wrappers want to be told which games each entry is for: here, all.
        return observation, info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}

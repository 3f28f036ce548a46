"""Drop7 for reinforcement learning. It needs the "rl" extra.

- `gymnasium.make("drop7.envs:Drop7-v0")` is one game against a dealer.
- `gymnasium.make_vec("drop7.envs:Drop7-v0", num_envs=n)` is n of them, stepped by one call.
- `duel()` is a PettingZoo environment in which the dealer is an agent too.
"""

from drop7._base.extras import require_extra as _require_extra

_require_extra("rl", "gymnasium", "pettingzoo")

import gymnasium as _gymnasium  # noqa: E402

from drop7.envs._duel import DuelEnv, duel  # noqa: E402
from drop7.envs._single import Drop7Env  # noqa: E402
from drop7.envs._terms import Observation  # noqa: E402
from drop7.envs._vector import Drop7VectorEnv  # noqa: E402

__all__ = ["Drop7Env", "Drop7VectorEnv", "DuelEnv", "Observation", "duel"]

_gymnasium.register(
    "Drop7-v0", entry_point="drop7.envs:Drop7Env", vector_entry_point="drop7.envs:Drop7VectorEnv"
)

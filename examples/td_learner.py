"""A bot that learns by playing: an n-tuple network, trained by TD(0) on afterstates.

A board's value is the share of the next hundred or so drops that the game will live to see. It is
the sigmoid of a sum of weights, one for each small pattern that the board shows.

Run: python examples/td_learner.py
"""

from functools import reduce

import numpy as np

from drop7 import SOLID, Afterstates, GameBatch, Player, PositionBatch, evaluate

GAMES, RATE, DISCOUNT = 128, 0.004, 0.99  # learning is unstable if GAMES * RATE is much higher
SAMPLES = 4  # of the numbers under the grays that a drop opens; one will do while it learns
ROWS = np.arange(7, dtype=np.uint16).reshape(7, 1, 1)


def runs_of(filled: np.ndarray) -> np.ndarray:
    """For each disc, how many stand side by side in its row."""
    runs = filled.copy()
    for column in range(1, 7):
        runs[:, column] *= runs[:, column - 1] + 1
    for column in reversed(range(6)):
        runs[:, column] = np.maximum(runs[:, column], runs[:, column + 1]) * filled[:, column]
    return runs


def unordered(left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.maximum(left, right), np.minimum(left, right)


def index(kind: int, parts: tuple[np.ndarray, ...]) -> np.ndarray:
    """A digit for the kind of tuple and one for each part, or 0 where the first part is empty."""
    digits = reduce(lambda number, part: 10 * number + part, parts)
    return (10_000 * kind + digits) * np.sign(parts[0])


def patterns(state: GameBatch | Afterstates) -> np.ndarray:
    """The indices of the boards' weights. No tuple tells left from right, so mirrors share them."""
    # Row, column, board: NumPy is several times as fast when the long axis is last.
    discs = state.boards.reshape(-1, 7, 7).transpose(1, 2, 0).astype(np.uint16, order="C")
    filled, clock = np.sign(discs), state.drops_left.ravel().astype(np.uint16)
    heights = filled.sum(axis=0, dtype=np.uint16)
    grays = np.pad(discs >= SOLID, [(1, 1), (1, 1), (0, 0)]).astype(np.uint16)
    grays_beside = grays[:-2, 1:-1] + grays[2:, 1:-1] + grays[1:-1, :-2] + grays[1:-1, 2:]
    tuples = [
        (discs, heights, runs_of(filled), grays_beside),  # how near a pop is, and what it would hit
        (discs[:-1], discs[1:], heights),  # a disc and the one below it
        (*unordered(discs[:, :-1], discs[:, 1:]), ROWS),  # two side by side
        (*unordered(heights[:-2], heights[2:]), heights[1:-1]),  # the skyline
        (heights, clock),
        (heights.max(axis=0), clock),
    ]
    return np.vstack([index(*each).reshape(-1, len(clock)) for each in enumerate(tuples)])


class Learner(Player):
    """Plays the column whose afterstate has the highest value."""

    def __init__(self) -> None:
        self.weights = np.zeros(60_000, np.float32)

    def value(self, seen: np.ndarray, over: np.ndarray) -> np.ndarray:
        total = self.weights.take(seen).sum(axis=0).reshape(over.shape)
        return np.where(over, 0, 1 / (1 + np.exp(-total)))

    def best_columns(self, positions: PositionBatch, seeds: range) -> np.ndarray:
        samples = map(positions.afterstates, seeds)
        values = sum(self.value(patterns(after), after.over) for after in samples)
        return np.where(positions.legal, values, -1).argmax(axis=1)

    def choose_many(self, positions: PositionBatch) -> np.ndarray:
        return self.best_columns(positions, range(SAMPLES))

    def learn(self, steps: int) -> None:
        batch = GameBatch(GAMES, "random", rules="hardcore", first_seed=10**9)  # not evaluate's
        for step in range(steps):
            seen = patterns(batch)
            foreseen = self.value(seen, batch.over)
            batch.drop(self.best_columns(batch.positions, range(step, step + 1)))
            # The target is the real outcome, since the best of seven guesses would be too hopeful.
            target = 1 - DISCOUNT + DISCOUNT * self.value(patterns(batch), batch.over)
            nudges = RATE * (1 - step / steps) * (target - foreseen)
            np.add.at(self.weights, seen.ravel(), np.tile(nudges, len(seen)))
            self.weights[0] = 0  # of all that is empty
            batch.reset(batch.over)


def main(steps: int = 10_000, games: int = 1000) -> None:
    learner = Learner()
    learner.learn(steps)
    mine, simple = (
        evaluate(each, "random", rules="hardcore", games=games) for each in (learner, "simple")
    )
    gain = mine.compare(simple)
    print(f"drops: {mine.mean_drops:.1f}, a gain on simple of {gain.drops:.1f}")
    print(f"score: {mine.mean_score:,.0f}, a gain on simple of {gain.score:,.0f}")
    print(f"{1e6 * mine.seconds / mine.drops.sum():.0f} microseconds a drop")


if __name__ == "__main__":
    main()

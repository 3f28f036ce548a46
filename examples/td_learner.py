"""A bot that learns: an n-tuple network, trained by TD(0) on afterstates.

Its value of a board is the drops that the game will last: a sum of weights, one for each small
pattern that the board shows.

Run: python examples/td_learner.py
"""

import numpy as np

from drop7 import Afterstates, GameBatch, Player, PositionBatch, evaluate

GAMES, RATE = 128, 0.003
ROWS, COLUMNS = np.indices((7, 7), np.int32)


def run_length(filled: int, column: int) -> int:
    row = f"{filled:07b}"[::-1]
    return len(row[:column]) - len(row[:column].rstrip("1")) + (row[column:] + "0").index("0")


RUNS = np.array(
    [[run_length(filled, column) for column in range(7)] for filled in range(128)], np.int32
)


def patterns(boards: np.ndarray, drops_left: np.ndarray) -> np.ndarray:
    """The index of each tuple's weight, for boards shaped (..., 7, 7). An empty cell's is 0."""
    digits, filled = boards.astype(np.int32), np.minimum(boards, 1)
    heights = np.einsum("...rc->...c", filled)[..., None, :]
    runs = RUNS[filled @ (1 << COLUMNS[0])]
    below = np.roll(digits, -1, axis=-2) * (ROWS < 6)
    beside = np.roll(digits, -1, axis=-1) * (COLUMNS < 6)
    tuples = [
        filled * (((digits * 7 + ROWS) * 8 + heights) * 8 + runs),
        filled * (5000 + (digits * 10 + below) * 8 + heights),
        filled * (6000 + (digits * 10 + beside) * 8 + runs),
        7000 + (drops_left[..., None, None].astype(np.int32) * 7 + COLUMNS[0]) * 8 + heights,
    ]
    return np.concatenate(tuples, axis=-2).reshape(*drops_left.shape, -1)


class Learner(Player):
    def __init__(self) -> None:
        self.weights = np.zeros(8000, np.float32)

    def weigh(self, after: Afterstates) -> tuple[np.ndarray, np.ndarray]:
        """Each column's patterns, and its value."""
        seen = patterns(after.boards, after.drops_left)
        return seen, np.where(after.over, 0, self.weights.take(seen).sum(axis=-1).clip(0.1))

    def choose_many(self, positions: PositionBatch) -> np.ndarray:
        _, values = self.weigh(positions.afterstates(seed=0))
        return np.where(positions.legal, values, -1).argmax(axis=1)

    def learn(self, steps: int) -> None:
        batch = GameBatch(GAMES, "random", rules="hardcore", first_seed=10**9)
        games = np.arange(GAMES)
        for step in range(steps):
            _, values = self.weigh(batch.afterstates(seed=step))
            columns = np.where(batch.legal, values, -1).argmax(axis=1)
            # A board is worth one drop more than the best that the next disc makes of it.
            now = patterns(batch.boards, batch.drops_left)
            errors = 1 + values[games, columns] - self.weights.take(now).sum(axis=-1)
            self.nudge(now, errors * RATE * (1 - step / steps))
            batch.drop(columns)
            batch.reset(batch.over)

    def nudge(self, seen: np.ndarray, errors: np.ndarray) -> None:
        """Move each weight by the mean error of the boards that show its pattern."""
        totals = np.bincount(seen.ravel(), np.repeat(errors, seen.shape[1]), len(self.weights))
        counts = np.bincount(seen.ravel(), minlength=len(self.weights))
        self.weights[1:] += totals[1:] / counts[1:].clip(1)


def main(steps: int = 10_000, games: int = 2000) -> None:
    learner = Learner()
    learner.learn(steps)
    mine, simple = (
        evaluate(player, "random", rules="hardcore", games=games) for player in (learner, "simple")
    )
    print(f"mean score: {mine.mean_score:,.0f}")
    print(f"gain on the simple player: {mine.compare(simple).score:,.0f}")


if __name__ == "__main__":
    main()

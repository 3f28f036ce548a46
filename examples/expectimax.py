"""A bot that thinks in arrays: expectimax two drops deep, for thousands of games at once.

Run: python examples/expectimax.py
"""

import numpy as np

from drop7 import Afterstates, Player, PositionBatch, evaluate

SAMPLES = 3  # of the numbers under the grays that the first drop opens
LOST = -1e6

# What a cell costs, by its digit and the height of its column. A number is worse once the column
# has grown past it, and a gray is worse still.
COSTS = np.zeros((10, 8), np.int16)
COSTS[1:] = np.arange(8)
COSTS[1:8] += 6 * (np.arange(1, 8)[:, None] < np.arange(8))
COSTS[8:] += np.array([[8], [5]], np.int16)


class Expectimax(Player):
    """Takes the mean, over the reveals and the next disc, of the best next column."""

    def choose_many(self, positions: PositionBatch) -> np.ndarray:
        worth = np.zeros(7 * len(positions))
        for seed in range(SAMPLES):
            first = positions.afterstates(seed).positions  # seven an entry
            for disc, chance in positions.rules.disc_odds.items():
                second = first.with_discs(disc).afterstates(SAMPLES * disc + seed)
                worth += chance * outcomes(second).max(axis=1)
        return np.where(positions.legal, worth.reshape(-1, 7), -np.inf).argmax(axis=1)


def outcomes(after: Afterstates) -> np.ndarray:
    heights = np.einsum("ncrk->nck", np.minimum(after.boards, 1))
    costs = COSTS.take(8 * after.boards + heights[:, :, None])
    return np.where(after.over, LOST, -np.einsum("ncrk->nc", costs))


def main(games: int = 2000) -> None:
    mine, simple = (
        evaluate(player, "random", rules="hardcore", games=games)
        for player in (Expectimax(), "simple")
    )
    print(f"mean score: {mine.mean_score:,.0f}")
    print(f"gain on the simple player: {mine.compare(simple).score:,.0f}")


if __name__ == "__main__":
    main()

"""A bot that thinks in arrays: expectimax two drops deep, for thousands of games at once.

Run: python examples/expectimax.py
"""

import numpy as np

from drop7 import Afterstates, Player, PositionBatch, evaluate

LOST = -1e6
GRAY_WEIGHTS = np.array([0, 0, 0, 0, 0, 0, 0, 0, 6, 3], np.uint8)  # by digit: solid 8, cracked 9


class Expectimax(Player):
    """Takes the mean over the next disc of its best column's outcome."""

    def choose_many(self, positions: PositionBatch) -> np.ndarray:
        first = positions.afterstates(seed=0).positions  # seven an entry, with sampled reveals
        worth = sum(
            chance * outcomes(first.with_discs(disc).afterstates(seed=disc)).max(axis=1)
            for disc, chance in positions.rules.disc_odds.items()
        )
        return np.where(positions.legal, np.reshape(worth, (-1, 7)), -np.inf).argmax(axis=1)


def outcomes(after: Afterstates) -> np.ndarray:
    """What each afterstate is worth: tall columns and grays count against it."""
    heights = np.einsum("ncrk->nck", np.minimum(after.boards, 1))
    grays = np.einsum("ncrk->nc", GRAY_WEIGHTS.take(after.boards), dtype=np.int32)
    return np.where(after.over, LOST, -grays - np.einsum("nck->nc", heights**2, dtype=np.int32))


def main(games: int = 2000) -> None:
    mine, simple = (
        evaluate(player, "random", rules="hardcore", games=games)
        for player in (Expectimax(), "simple")
    )
    print(f"mean score: {mine.mean_score:,.0f}")
    print(f"gain on the simple player: {mine.compare(simple).score:,.0f}")


if __name__ == "__main__":
    main()

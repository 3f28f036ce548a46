"""A bot that thinks in arrays: expectimax two drops deep, for thousands of games at once.

Run: python examples/expectimax.py
"""

import numpy as np

from drop7 import CRACKED, SOLID, Afterstates, Player, PositionBatch, evaluate

SAMPLES = 3  # of the numbers under the grays that the drops open
LOST = 1000  # a cost that no board has


def count(cells: np.ndarray) -> np.ndarray:
    return cells.sum(axis=(0, 1), dtype=np.uint16)


def costs(after: Afterstates) -> np.ndarray:
    """How bad each column's outcome is: tall columns, grays, and numbers that a column outgrew."""
    # Row, column, board: NumPy is several times as fast when the long axis is last.
    discs = after.boards.reshape(-1, 7, 7).transpose(1, 2, 0).copy()
    heights = (discs > 0).sum(axis=0, dtype=np.uint8)
    total = (heights**2).sum(axis=0, dtype=np.uint16)
    total += 8 * count(discs == SOLID) + 5 * count(discs == CRACKED)
    total += 6 * count((discs > 0) & (discs < heights))
    return np.where(after.over, LOST, total.reshape(-1, 7))


class Expectimax(Player):
    """Takes the mean, over the reveals and the next disc, of the best next column's cost."""

    def choose_many(self, positions: PositionBatch) -> np.ndarray:
        expected = np.zeros(7 * len(positions))
        for seed in range(SAMPLES):
            first = positions.afterstates(seed).positions  # seven an entry
            for disc, chance in positions.rules.disc_odds.items():
                second = first.with_discs(disc).afterstates(SAMPLES * disc + seed)
                expected += chance * costs(second).min(axis=1)
        return np.where(positions.legal, expected.reshape(-1, 7), np.inf).argmin(axis=1)


def main(games: int = 1000) -> None:
    mine, simple = (
        evaluate(each, "random", rules="hardcore", games=games) for each in (Expectimax(), "simple")
    )
    gain = mine.compare(simple)
    print(f"drops: {mine.mean_drops:.1f}, a gain on simple of {gain.drops:.1f}")
    print(f"score: {mine.mean_score:,.0f}, a gain on simple of {gain.score:,.0f}")
    print(f"{1e6 * mine.seconds / mine.drops.sum():.0f} microseconds a drop")


if __name__ == "__main__":
    main()

"""A bot of your own: an expectimax search, which takes the next disc for a matter of luck.

Positions are immutable and `play` is a pure function, so a search has nothing to undo.

Run: python examples/tree_search.py
"""

import random
from collections.abc import Iterator

from drop7 import Player, Position, evaluate


class Expectimax(Player):
    """Reads `depth` drops ahead. It averages over the discs, and guesses what the grays hide."""

    def __init__(self, depth: int = 2) -> None:
        self.depth = depth
        self.random = random.Random(0)

    def reset(self, seed: int) -> None:
        self.random.seed(seed)  # so that a game's seed always gives the same game

    def choose(self, position: Position) -> int:
        return max(position.columns, key=lambda column: self.worth(position, column, self.depth))

    def worth(self, position: Position, column: int, depth: int) -> float:
        turn = position.play(column, self.guesses())
        if depth == 1 or turn.over:
            return turn.value
        return turn.points + sum(
            chance * self.best(turn.position.with_disc(disc), depth - 1)
            for disc, chance in position.rules.disc_odds.items()
        )

    def best(self, position: Position, depth: int) -> float:
        return max(self.worth(position, column, depth) for column in position.columns)

    def guesses(self) -> Iterator[int]:
        """Endless, since `play` takes only as many as it needs."""
        while True:
            yield self.random.randint(1, 7)


def main(games: int = 50) -> None:
    mine = evaluate(Expectimax(), "random", games=games, workers=1)
    greedy = evaluate("greedy", "random", games=games)
    print(f"mean level: {mine.mean_level}")
    print(f"levels gained on the greedy player: {mine.compare(greedy).level}")


if __name__ == "__main__":
    main()

"""A dealer of your own: one that is sometimes on the player's side.

Run: python examples/kind_dealer.py
"""

from drop7 import Dealer, EvilDealer, OpenedGray, Position, Rng, evaluate

JUDGE = EvilDealer()  # it knows what each choice is worth, whatever we do with that


class KindDealer(Dealer):
    """With chance `kindness`, makes the choice that is worth the most to the player.

    It draws only from `rng` and remembers nothing, so seeds, undo and threads all just work.
    """

    def __init__(self, kindness: float) -> None:
        self.kindness = kindness

    def deal(self, position: Position, rng: Rng) -> int:
        fair = super().deal(position, rng)
        return best(JUDGE.disc_values(position), rng) if rng.random() < self.kindness else fair

    def reveal(self, opened: OpenedGray, rng: Rng) -> int:
        fair = super().reveal(opened, rng)
        return best(JUDGE.reveal_values(opened), rng) if rng.random() < self.kindness else fair


def best(values: dict[int, int], rng: Rng) -> int:
    most = max(values.values())
    return rng.choice([choice for choice, value in values.items() if value == most])


def main(games: int = 100) -> None:
    for kindness in (0.0, 0.2, 0.4):
        # Enough kindness keeps a game going for ever, so set an end.
        result = evaluate("simple", KindDealer(kindness), games=games, max_drops=1000)
        print(f"kindness {kindness}: median level {result.median_level.value:g}")


if __name__ == "__main__":
    main()

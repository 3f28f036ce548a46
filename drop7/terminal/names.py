"""What the screens call dealers, rules, discs and values."""

from __future__ import annotations

from drop7 import LOST, SOLID, Dealer, EvilDealer, Game, NemesisDealer

DEALERS = {
    "random": "plain luck, as in the original",
    "half-evil": "half of its choices are evil",
    "evil": "always what hurts most this turn",
    "nemesis": "plans your downfall drops ahead",
}
RULES = {
    "standard": "empty board, a rise every 5 drops",
    "hardcore": "a gray row to start, big bonuses",
    "normal": "long levels, but grays are dealt",
}
_BY_MALICE = {0: "random", 0.5: "half-evil", 1: "evil"}


def dealer_name(dealer: Dealer) -> str:
    if isinstance(dealer, EvilDealer):  # its limit of work does not change whom you play
        return _BY_MALICE.get(dealer.malice, "custom")
    return "nemesis" if isinstance(dealer, NemesisDealer) else "custom"


def rules_name(game: Game) -> str:
    return game.rules.name or "custom"


def title(game: Game) -> str:
    return f"{dealer_name(game.dealer)} dealer, {rules_name(game)} rules"


def progress(game: Game) -> str:
    return f"level {game.level:,}, score {game.score:,}"


def disc_name(disc: int) -> str:
    return "gray" if disc == SOLID else str(disc)


def value_text(value: float) -> str:
    """A value for people. Whole ones are in points, and the others in drops."""
    if value <= LOST / 2:  # the simple player adds its first drop's points to a loss
        return "loses"
    return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"

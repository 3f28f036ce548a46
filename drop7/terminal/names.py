"""The dealers and rules on the menu, and what the screens call them."""

from __future__ import annotations

from drop7 import Dealer, Game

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


def dealer_name(dealer: Dealer) -> str:
    named = (name for name in DEALERS if repr(Dealer.named(name)) == repr(dealer))
    return next(named, "custom")


def rules_name(game: Game) -> str:
    return game.rules.name or "custom"


def title(game: Game) -> str:
    return f"{dealer_name(game.dealer)} dealer, {rules_name(game)} rules"


def progress(game: Game) -> str:
    return f"level {game.level:,}, score {game.score:,}"

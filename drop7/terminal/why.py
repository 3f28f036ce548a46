"""The why panel: what the dealer saw when it chose the disc in hand.

It names no column. The dealer looks at one turn, and a player who does the same soon loses.
"""

from __future__ import annotations

from collections.abc import Mapping

from rich.text import Text

from drop7 import LOST, Dealer, EvilDealer, NemesisDealer, Position, SearchLimitError, Turn
from drop7._show.analysis import disc_outlooks, reasoning
from drop7._show.palette import DISC_COLORS
from drop7._show.words import disc_name
from drop7.terminal.drawing import chip

_OUTCOME, _BAR = 18, 5  # characters


def heading(disc: int) -> str:
    return f"Why a {disc_name(disc)}?"


def explain(dealer: Dealer, position: Position, plain: bool) -> Text:
    """The panel's text for the disc in hand. This searches, so it belongs in a thread."""
    known = reasoning(dealer)
    values: Mapping[int, float]
    try:
        if isinstance(known, NemesisDealer):
            values = known.disc_values(position)
            outcomes = {disc: f"{drops:.1f} drops" for disc, drops in values.items()}
            caption = "It expects you to last:"
        else:
            outlooks = disc_outlooks(position, known)
            values = {outlook.disc: outlook.value for outlook in outlooks}
            outcomes = {outlook.disc: _outcome(outlook.turn) for outlook in outlooks}
            caption = "What each could do at once:"
    except SearchLimitError as error:
        return Text(f"Too much to show: {error}")
    rows = [
        Text.assemble(
            ("▶ " if disc == position.disc else "  ", "bold"),
            chip(disc, plain),
            (f" {outcome:{_OUTCOME}.{_OUTCOME}}", "bold" if disc == position.disc else ""),
            _bar(values[disc], values),
        )
        for disc, outcome in outcomes.items()
    ]
    assert position.disc
    reason = _reason(known, values[position.disc], list(values.values()))
    return Text("\n").join([Text(caption, "dim"), *rows, Text(), Text(reason)])


def _outcome(turn: Turn) -> str:
    if turn.value == LOST:
        return "ends the game"
    pops = sum(len(wave.popped) for wave in turn.waves)
    grays = sum(len(wave.cracked) + len(wave.revealed) for wave in turn.waves)
    return f"pops {pops or 'nothing'}" + (f", cracks {grays}" if grays else "")


def _bar(value: float, values: Mapping[int, float]) -> tuple[str, str]:
    """How much kinder this disc is than the worst one that does not lose."""
    if value == min(values.values()):
        return "worst", "#ff5f5f"
    least = min(other for other in values.values() if other != LOST)
    spread = max(values.values()) - least
    share = (value - least) / spread if spread else 1
    return "━" * max(1, round(_BAR * share)), DISC_COLORS[1]


def _reason(dealer: EvilDealer | NemesisDealer | None, dealt: float, values: list[float]) -> str:
    if dealer is None:
        return "This dealer has its own reasons. This is how the evil one would see it."
    if isinstance(dealer, NemesisDealer):
        return "It varies among the worst, and puts a sure end before a likely one."
    if min(values) == max(values):
        return "No disc is worse for you than another, so any would do."
    if dealer.malice < 0:
        return _kind_reason(dealer.malice, dealt == max(values), values.count(dealt))
    if dealt > min(values):
        return "Luck chose this one. Malice would have dealt you worse."
    if dealer.malice == 0:
        return "Bad luck: the evil dealer could have done no worse."
    if dealer.malice < 1:
        return "As bad as it gets. Malice, or just bad luck?"
    if values.count(dealt) > 1:
        return f"{values.count(dealt)} discs tie for worst, and the dealer drew one of them."
    return "Of them all, this one helps you least."


def _kind_reason(malice: float, is_best: bool, ties: int) -> str:
    if not is_best:
        return "Luck chose this one. Kindness would have dealt you better."
    if malice > -1:
        return "As good as it gets. Kindness, or just good luck?"
    if ties > 1:
        return f"{ties} discs tie for kindest, and the dealer drew one of them."
    return "Of them all, this one helps you most."

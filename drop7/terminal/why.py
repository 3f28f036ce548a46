"""The why panel: what the dealer saw when it chose the disc in hand."""

from __future__ import annotations

from rich.text import Text

from drop7 import LOST, Dealer, EvilDealer, NemesisDealer, Position, SearchLimitError
from drop7._show.analysis import DiscOutlook, disc_outlooks, nemesis_outlooks, worst_discs
from drop7._show.palette import DISC_COLORS
from drop7._show.words import disc_name, value_text
from drop7.terminal.drawing import chip

_BAR = 7  # characters


def explain(dealer: Dealer, position: Position, plain: bool) -> Text:
    """The panel's text for the disc in hand. This searches, so it belongs in a thread."""
    try:
        if isinstance(dealer, NemesisDealer):
            choices, unit = nemesis_outlooks(dealer, position), "drops"
        else:
            choices, unit = disc_outlooks(position), "value"
    except SearchLimitError as error:
        return Text(f"Too much to show: {error}")
    worst = worst_discs(choices)
    lines = [Text(f"  disc col    {unit}", "dim")]
    for choice in choices:
        dealt = choice.disc == position.disc
        figures = f"{choice.column + 1:>4}{value_text(choice.value):>10} "
        gain = ("worst", "#ff5f5f") if choice.disc in worst else _bar(choice, choices)
        lines.append(
            Text.assemble(
                ("▶ " if dealt else "  ", "bold"),
                chip(choice.disc, plain),
                (figures, "bold" if dealt else ""),
                gain,
            )
        )
    return Text("\n").join([*lines, Text(), Text(_reason(dealer, position, worst))])


def heading(disc: int) -> str:
    return f"Why a {disc_name(disc)}?"


def _bar(choice: DiscOutlook, choices: list[DiscOutlook]) -> tuple[str, str]:
    """How much kinder this disc is than the worst one that does not lose."""
    values = [other.value for other in choices if other.value != LOST]
    spread = max(values) - min(values)
    share = (choice.value - min(values)) / spread if spread else 1
    return "━" * max(1, round(_BAR * share)), DISC_COLORS[1]


def _reason(dealer: Dealer, position: Position, worst: list[int]) -> str:
    malice = dealer.malice if isinstance(dealer, EvilDealer) else None
    if len(worst) == len(position.rules.disc_odds):
        return "No disc is worse for you than another, so any would do."
    if isinstance(dealer, NemesisDealer):
        return "It expects you to last this long, and deals a disc that is at or near the worst."
    if malice == 1 and position.disc in worst:
        if len(worst) == 1:
            return "Even in its best column, this disc leaves you worst off."
        return f"{len(worst)} discs tie for worst, and the dealer drew one of them."
    if malice is None:
        return "This dealer has its own reasons. The values are the evil dealer's."
    if position.disc not in worst:
        return "Luck chose this one. The evil dealer would have dealt you worse."
    if malice:
        return "As bad as it gets. Malice, or just bad luck?"
    return "Bad luck: the evil dealer could have done no worse."

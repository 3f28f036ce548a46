"""The first screen: pick a dealer and rules, or a game to go on with."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

from drop7 import Game
from drop7._show import words
from drop7._show.words import printable
from drop7.terminal.autosave import Autosave, Damaged, unfinished_games
from drop7.terminal.drawing import GOLD, chip, is_plain


class Choices(OptionList):
    """A list whose pick has a mark, which shows without colour too."""

    # Without priority, so that it waits its turn behind an arrow that was pressed just before.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "screen.choose", "play", key_display="enter")
    ]
    DEFAULT_CSS = """
    Choices, Choices:focus {
        background: $background; background-tint: transparent; max-height: 6;
        border: round $panel; border-title-color: $foreground;
        & > .option-list--option-highlighted {
            background: $background; color: $foreground; text-style: bold;
        }
    }
    Choices:focus {
        border: heavy $primary; border-title-color: $primary;
        & > .option-list--option-highlighted { color: $primary; }
    }
    """

    def __init__(self, id: str, title: str, lines: list[str], picked: int = 0) -> None:
        self._texts = lines
        super().__init__(*lines, id=id)
        self.border_title = title
        self.highlighted = picked

    def on_option_list_option_highlighted(self) -> None:
        for index, line in enumerate(self._texts):
            mark = "▶" if index == self.highlighted else " "
            self.replace_option_prompt_at_index(index, f"{mark} {line}")


class MenuScreen(Screen[Autosave | None]):
    """Its result is the game to play, or None to go back to the one in play."""

    AUTO_FOCUS = "#dealers"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn_rules(-1)", "rules", key_display="← →", priority=True),
        Binding("right", "turn_rules(1)", show=False, priority=True),
        Binding("escape", "back", "back"),
    ]
    DEFAULT_CSS = """
    MenuScreen { align: center middle; }
    MenuScreen Vertical { width: 66; height: auto; }
    MenuScreen #logo { text-align: center; margin-bottom: 1; }
    MenuScreen #note { color: $text-muted; padding-left: 2; }
    """

    def __init__(
        self, dealer: str, rules: str, new_game: Callable[[str, str], Game], played: list[Autosave]
    ) -> None:
        super().__init__()
        self._new_game = new_game
        self._may_go_back = bool(played)
        self._dealers = _described("dealers", "New game: the dealer", words.DEALERS, dealer)
        self._rules = _described("rules", "The rules: ← →", words.RULES, rules)
        self._rules.can_focus = False  # ← and → turn it, and one tab reaches the saved games
        found = list(unfinished_games())
        # The games of this sitting may be saved elsewhere, or nowhere.
        self._saves = [save for save in played[::-1] if save.game.history and not save.game.over]
        listed = {save.path for save in self._saves}
        self._saves += [s for s in found if isinstance(s, Autosave) and s.path not in listed]
        self._damaged = [save for save in found if isinstance(save, Damaged)]

    def compose(self) -> ComposeResult:
        discs = Text(" ").join(chip(disc, is_plain(self.app)) for disc in range(1, 8))
        motto = "\n\nThe same board. But chance has been replaced by an opponent."
        with Vertical():
            yield Static(Text.assemble(("D R O P   ", f"bold {GOLD}"), discs, motto), id="logo")
            yield self._dealers
            yield self._rules
            yield Static(words.ONLY_GRAYS, id="note")
            if self._saves:
                games = (save.game for save in self._saves)
                lines = [f"{words.title(game)}: {words.progress(game)}" for game in games]
                yield Choices("saves", "Or press tab, and go on with a game", lines)
        yield Footer()

    def on_mount(self) -> None:
        for save in islice(self._damaged, 3):
            self.notify(
                f"{printable(save.reason)}\nThe file is left as it is.",
                title="A saved game cannot be read",
                severity="warning",
                markup=False,
            )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is not self._rules:  # a click on the rules only picks them
            self.action_choose()

    def action_choose(self) -> None:
        if isinstance(self.focused, OptionList) and self.focused.id == "saves":
            self.dismiss(self._saves[self.focused.highlighted or 0])
        else:
            dealer = list(words.DEALERS)[self._dealers.highlighted or 0]
            rules = list(words.RULES)[self._rules.highlighted or 0]
            self.dismiss(Autosave(self._new_game(dealer, rules)))

    def action_turn_rules(self, step: int) -> None:
        self._rules.highlighted = ((self._rules.highlighted or 0) + step) % len(words.RULES)

    def action_back(self) -> None:
        self.dismiss(None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or self._may_go_back


def _described(id: str, title: str, choices: dict[str, str], picked: str) -> Choices:
    lines = [f"{name:<12}{about}" for name, about in choices.items()]
    return Choices(id, title, lines, list(choices).index(picked))

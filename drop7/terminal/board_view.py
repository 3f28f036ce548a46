"""The board on the screen, and the mouse over it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from drop7._show.analysis import best_column
from drop7.terminal.animation import HAND_ROW, Sprite
from drop7.terminal.drawing import GOLD, SMALL, draw_board, is_plain


class BoardView(Widget):
    """The disc in hand, the board, the columns' numbers and a line for a hint."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "BoardView { height: auto; text-wrap: nowrap; text-overflow: clip; }"

    sprites: reactive[tuple[Sprite, ...]] = reactive(())
    hand: reactive[int | None] = reactive(None)
    cursor = reactive(3)
    hint: reactive[Mapping[int, float]] = reactive(dict)
    scale = reactive(SMALL, layout=True)

    @dataclass
    class Clicked(Message):
        """The player clicked a column."""

        column: int

    def render(self) -> Text:
        held = [Sprite(HAND_ROW, self.cursor, self.hand)] if self.hand else []
        lane = self.cursor if held else None
        board = draw_board([*self.sprites, *held], lane, self.scale, is_plain(self.app))
        numbers = self._labels({column: str(column + 1) for column in range(7)}, lane, "bold")
        values = {column: f"{value:.1f}"[:5].rstrip(".") for column, value in self.hint.items()}
        hint = self._labels(values, best_column(self.hint) if values else None, f"reverse {GOLD}")
        return Text.assemble(board, numbers, "\n", hint)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.cursor = self.scale.column_at(event.x)

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self.scale.column_at(event.x)))

    def _labels(self, labels: Mapping[int, str], picked: int | None, style: str) -> Text:
        line = Text("  ")
        for column in range(7):
            label = labels.get(column, "").center(self.scale.pitch - 1)
            line.append(label, style if column == picked else "dim").append(" ")
        return line

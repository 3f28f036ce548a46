"""Boards, positions and turns as SVG.

A picture brings its own background, so it suits any page. It has no ids, classes or style sheets,
which would leak between the pictures of one notebook. Color only repeats what shape and digit say.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from drop7.board import CRACKED, SIZE, SOLID, Board
from drop7.events import Bonus, Cell, Event, Landing, Rise, Wave

if TYPE_CHECKING:
    from drop7.position import Position
    from drop7.turn import Turn

CELL = 40  # all other lengths are in the same unit, a pixel at full size
SIDE = SIZE * CELL
_MARGIN = 12
_PANELS_A_ROW = 5
_PANEL_SCALE = 0.56

_PAPER, _TILE, _GRAY = "#141926", "#222a3d", "#a9b1c2"
_WHITE, _FAINT = "#f4f6fb", "#9aa5bd"
_COLORS = {
    1: "#5fd068",
    2: "#f7dc4a",
    3: "#ffa23e",
    4: "#ff6b6b",
    5: "#d98cf5",
    6: "#52d6e8",
    7: "#7c9dff",
}


def board_svg(board: Board) -> str:
    side = SIDE + 2 * _MARGIN
    return _picture(side, side, _describe(board), at(_MARGIN, _MARGIN, _board(board)))


def position_svg(position: Position) -> str:
    clock = "game over" if position.over else f"{_count(position.drops_left, 'drop')} left"
    level = f"level {position.level:,}"
    header = _caption(level, clock, 15) + at(SIDE / 2, 28, _hand(position))
    header = at(0, 14, header)
    top = 24 + CELL + 4
    body = at(_MARGIN, _MARGIN, header + at(0, top, _board(position.board)))
    description = f"{str(position).splitlines()[0]}. {_describe(position.board)}"
    return _picture(SIDE + 2 * _MARGIN, SIDE + top + 2 * _MARGIN, description, body)


def turn_svg(turn: Turn) -> str:
    """A panel for each event and one for the outcome, in rows."""
    panels = list(_panels(turn))
    step_x, step_y, top = SIDE + 24, SIDE + 60, 44
    body = "".join(
        at(index % _PANELS_A_ROW * step_x, top + index // _PANELS_A_ROW * step_y, panel)
        for index, panel in enumerate(panels)
    )
    width = (min(len(panels), _PANELS_A_ROW) * step_x - 24) * _PANEL_SCALE
    height = (math.ceil(len(panels) / _PANELS_A_ROW) * step_y - 16) * _PANEL_SCALE
    summary = f"{_count(len(turn.waves), 'wave')}, {_count(turn.points, 'point')}"
    return _picture(
        round(width) + 2 * _MARGIN,
        round(height) + 20 + 2 * _MARGIN,
        f"A turn of {summary}. {_describe(turn.position.board)}",
        at(_MARGIN, _MARGIN + 13, _text(summary, _WHITE, 15, anchor="start"))
        + at(_MARGIN, _MARGIN + 20, f'<g transform="scale({_PANEL_SCALE})">{body}</g>'),
    )


def disc(digit: int) -> str:
    """A disc, around the origin like all the shapes here."""
    if digit == SOLID:
        ring = f'<circle r="12" fill="none" stroke="{_PAPER}" stroke-width="2"/>'
        return f'<circle r="17" fill="{_GRAY}"/>{ring}'
    if digit == CRACKED:
        crack = "M3-11-3-3 3 2-2 11"
        return (
            _broken_ring(15, 4, _GRAY)
            + f'<circle r="10.5" fill="{_GRAY}"/>'
            + f'<path d="{crack}" fill="none" stroke="{_PAPER}" stroke-width="2.5"/>'
        )
    return f'<circle r="17" fill="{_COLORS[digit]}"/>' + _digit(digit, _PAPER)


def burst(number: int) -> str:
    """A disc as it pops."""
    corners = (
        (radius * math.sin(angle), radius * math.cos(angle))
        for corner, radius in enumerate([20.5, 14.5] * 10)
        for angle in [corner * math.tau / 20]
    )
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
    outline = f'stroke="{_COLORS[number]}" stroke-width="2"'
    return f'<polygon points="{points}" fill="{_WHITE}" {outline}/>' + _digit(number, _PAPER)


def grid() -> str:
    """The empty board, from its top left corner."""
    lines = "".join(f"M{step} 0v{SIDE}M0 {step}h{SIDE}" for step in range(CELL, SIDE, CELL))
    return (
        f'<rect width="{SIDE}" height="{SIDE}" rx="6" fill="{_TILE}"/>'
        f'<path d="{lines}" stroke="{_PAPER}" stroke-width="1.5"/>'
    )


def at(x: float, y: float, shapes: str) -> str:
    return f'<g transform="translate({x:g} {y:g})">{shapes}</g>'


def _panels(turn: Turn) -> Iterator[str]:
    before = turn.before.board
    for event in turn.events:
        yield _event_panel(event, before)
        before = event.board
    after = turn.position
    clock = "game over" if after.over else f"{_count(after.drops_left, 'drop')} left"
    yield _panel("after", clock, _board(after.board))


def _event_panel(event: Event, before: Board) -> str:
    if isinstance(event, Landing):
        landed = {event.cell: _frame(1) + disc(event.disc)}
        return _panel("drop", "", _board(event.board, landed))
    if isinstance(event, Wave):  # shown before the fall, which the next panel then shows
        changed = {cell: burst(before[cell]) for cell in event.popped}
        changed |= {cell: disc(CRACKED) for cell in event.cracked}
        changed |= {cell: _opened(number) for cell, number in event.revealed.items()}
        return _panel(f"wave {event.number}", f"+{event.points:,}", _board(before, changed))
    if isinstance(event, Rise):
        row = _in_cell((SIZE - 1, 0), _frame(SIZE))
        return _panel("rise", f"level {event.level:,}", _board(event.board) + row)
    assert isinstance(event, Bonus)
    points = at(SIDE / 2, SIDE / 2 + 10, _text(f"+{event.points:,}", _WHITE, 32))
    return _panel(f"{event.kind} bonus", "", f'<g opacity=".25">{_board(event.board)}</g>{points}')


def _panel(title: str, note: str, board: str) -> str:
    return at(0, -10, _caption(title, note, 22)) + board


def _board(board: Board, changed: Mapping[Cell, str] = {}) -> str:
    shapes = {divmod(i, SIZE): disc(int(d)) for i, d in enumerate(board.code) if d != "0"}
    return grid() + "".join(_in_cell(*item) for item in {**shapes, **changed}.items())


def _in_cell(cell: Cell, shapes: str) -> str:
    row, column = cell
    return at((column + 0.5) * CELL, (row + 0.5) * CELL, shapes)


def _hand(position: Position) -> str:
    if position.disc:
        return disc(position.disc)
    return "" if position.over else _broken_ring(16, 1.5, _FAINT) + _digit("?", _FAINT)


def _opened(number: int) -> str:
    return _broken_ring(17.5, 3, _WHITE) + f'<g transform="scale(.8)">{disc(number)}</g>'


def _frame(cells: int) -> str:
    return (
        f'<rect x="{-CELL // 2}" y="{-CELL // 2}" width="{cells * CELL}" height="{CELL}" rx="6" '
        f'fill="none" stroke="{_WHITE}" stroke-width="2.5"/>'
    )


def _broken_ring(radius: float, width: float, color: str) -> str:
    piece = math.tau * radius / 8
    return (
        f'<circle r="{radius}" fill="none" stroke="{color}" stroke-width="{width}" '
        f'stroke-dasharray="{piece * 0.7:.2f} {piece * 0.3:.2f}"/>'
    )


def _digit(digit: int | str, color: str) -> str:
    return f'<text y="8" font-size="22" fill="{color}">{digit}</text>'


def _caption(left: str, right: str, size: int) -> str:
    size = min(size, round(1.6 * SIDE / (len(left) + len(right) + 1)))  # for the largest levels
    return _text(left, _WHITE, size, "start") + at(SIDE, 0, _text(right, _FAINT, size, "end"))


def _text(words: str, color: str, size: int, anchor: str = "middle") -> str:
    return f'<text font-size="{size}" fill="{color}" text-anchor="{anchor}">{words}</text>'


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _describe(board: Board) -> str:
    """The board in words, for a screen reader."""
    names = {SOLID: "solid", CRACKED: "cracked"}
    columns = (
        " ".join(names.get(digit, str(digit)) for digit in reversed(column) if digit) or "empty"
        for column in zip(*board, strict=True)
    )
    return f"Columns, from the bottom up: {'; '.join(columns)}"


def _picture(width: int, height: int, description: str, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="max-width:100%;height:auto" role="img" '
        f'aria-label="{description}" font-family="Helvetica,Arial,sans-serif" font-weight="bold" '
        f'text-anchor="middle"><rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" '
        f'rx="12" fill="{_PAPER}" stroke="#39435c"/>{body}</svg>'
    )

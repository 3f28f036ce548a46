"""A game as one web page. replay.html is its frame, and replay.js animates the turns' events."""

from __future__ import annotations

import html
import json
from importlib.resources import files
from string import Template
from typing import Any

from drop7._show import svg
from drop7._show.palette import NUMBER_COLORS
from drop7.board import CRACKED, SIZE
from drop7.game import Game
from drop7.position import Position


def page(game: Game, title: str, summary: str, ending: str) -> str:
    """The page holds what a player saw and no more, so sharing it does not give the seed away."""
    turns = [
        {**_clock(turn.before), "events": [event.to_dict() for event in turn.events]}
        for turn in game.history
    ]
    data = {"board": game.start.board.code, "turns": turns, "end": _clock(game.position)}
    return Template(_resource("replay.html")).substitute(
        title=html.escape(title),
        summary=html.escape(summary),
        ending=html.escape(ending),
        shapes=_shapes(),
        grid=svg.grid() + _column_numbers(),
        game=json.dumps(data, separators=(",", ":")),  # numbers and our own words alone
        script=_resource("replay.js"),
    )


def _clock(position: Position) -> dict[str, Any]:
    return {"disc": position.disc, "level": position.level, "left": position.drops_left}


def _shapes() -> str:
    discs = (f'<g id="disc{digit}">{svg.disc(digit)}</g>' for digit in range(1, CRACKED + 1))
    bursts = (f'<g id="burst{number}">{svg.burst(number)}</g>' for number in NUMBER_COLORS)
    return "".join([*discs, *bursts])


def _column_numbers() -> str:
    return "".join(
        svg.at(
            (column + 0.5) * svg.CELL, svg.SIDE + 15, f'<text class="column">{column + 1}</text>'
        )
        for column in range(SIZE)
    )


def _resource(name: str) -> str:
    return files("drop7.cli").joinpath(name).read_text(encoding="utf-8")

"""A game as JSON text. docs/formats.md specifies it, and every later release must read it."""

from __future__ import annotations

import json
from typing import Any, NoReturn

from drop7._checks import brief, from_fields, integer, known_name, valid_seed, wrong_type
from drop7._files import read_json
from drop7._record import Drop, Record, record_of, replay
from drop7._referee import Moment, Referee
from drop7.board import SIZE, SOLID
from drop7.dealers import Dealer, EvilDealer
from drop7.errors import Drop7Error
from drop7.position import MAX_LEVEL, Position
from drop7.rules import MAX_DROPS
from drop7.scripts import ScriptedDealer
from drop7.turn import valid_reveal

FORMAT, VERSION = "drop7-save", 1

_FIELDS = ("rules", "start", "dealer", "seed", "goal", "end", "drops")
_POSITION_FIELDS = ("board", "disc", "drops_left", "level")
_END_FIELDS = (*_POSITION_FIELDS, "score", "truncated")


class AbsentDealer(Dealer):
    """Stands in for a user's own dealer in a game that was opened without it."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str):
            raise wrong_type("name", "a string", name)
        self.name = name

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise Drop7Error(
            f"this game was saved with a dealer of your own, {brief(self.name)}; "
            "to play on, pass it in again: Game.load(path, dealer=...)"
        )

    deal = reveal = _drop7_has_row = _refuse

    def __repr__(self) -> str:
        return f"<absent dealer {brief(self.name)}>"


# Each kind of dealer in a save: what makes it, and from which fields.
_DEALERS: dict[str, tuple[Any, tuple[str, ...]]] = {
    "evil": (EvilDealer, ("malice", "limit")),
    "nemesis": (lambda: Dealer.named("nemesis"), ()),
    "scripted": (ScriptedDealer, ("discs", "rows")),
    "custom": (AbsentDealer, ("name",)),
}
_MAY_RUN_OUT = (ScriptedDealer, AbsentDealer)


def write_save(referee: Referee, goal: int | None, now: Moment) -> str:
    start = referee.start.to_dict()
    head = {
        "format": FORMAT,
        "version": VERSION,
        "rules": start.pop("rules"),
        "start": start,
        "dealer": _dealer_fields(referee.dealer),
        "seed": str(referee.seed),  # as a number, JavaScript would round it
        "goal": goal,
        "end": _end_fields(now),
    }
    lines = "".join(f'  "{field}": {json.dumps(value)},\n' for field, value in head.items())
    drops = ",".join(
        f"\n    {json.dumps(_drop_fields(drop))}" for drop in record_of(referee, goal, now).drops
    )
    return f'{{\n{lines}  "drops": [{drops}\n  ]\n}}\n'


def _dealer_fields(dealer: Dealer) -> dict[str, Any]:
    if packed := dealer._drop7_packed():
        return {"kind": "evil", "malice": packed[0], "limit": packed[1]}
    if dealer._drop7_name() == "nemesis":
        return {"kind": "nemesis"}
    if type(dealer) is ScriptedDealer:
        return {"kind": "scripted", "discs": dealer.discs, "rows": dealer.rows}
    name = dealer.name if isinstance(dealer, AbsentDealer) else type(dealer).__name__
    return {"kind": "custom", "name": name}


def _end_fields(now: Moment) -> dict[str, Any]:
    fields = {**now.position.to_dict(), "score": now.score, "truncated": now.truncated}
    return {field: fields[field] for field in _END_FIELDS}


def _drop_fields(drop: Drop) -> dict[str, Any]:
    fields = drop._asdict()
    if not drop.out_of_rows:
        del fields["out_of_rows"]
    return fields


def read_save(text: str | bytes, dealer: Dealer | None) -> tuple[Referee, int | None, Moment]:
    """The saved game, to go on against `dealer` if one is given."""
    data = read_json("the save", text, FORMAT, _after_which_drop)
    del data["format"]
    _require_known_version(data.pop("version", None))
    record, saved_dealer, end = from_fields("the save", data, _read_fields, _FIELDS)
    referee, goal, now = replay(record, saved_dealer if dealer is None else dealer)
    for field, fact in _end_fields(now).items():
        if end[field] != fact:
            raise Drop7Error(
                f"the save's end gives {field} as {brief(end[field])}, "
                f"but after drop {now.drops} it is {brief(fact)}"
            )
    if now.truncated and now.drops < MAX_DROPS and not isinstance(saved_dealer, _MAY_RUN_OUT):
        raise Drop7Error(
            f"the save is not a legal game after drop {now.drops}: "
            "it stops short there, but its dealer never runs out of discs or rows"
        )
    return referee, goal, now


def _after_which_drop(sound_text: str) -> str:
    _, begun, drops = sound_text.partition('"drops"')
    whole = min(drops.count("}"), drops.count('"column"'))
    return f" after drop {whole}" if whole else " before its first drop" if begun else ""


def _require_known_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise Drop7Error(f"the save's version must be a whole number from 1, not {brief(version)}")
    if version > VERSION:
        raise Drop7Error(
            f"the save is of version {brief(version)}, newer than the version {VERSION} "
            "that this release reads; upgrade drop7 to open it"
        )


def _read_fields(
    rules: Any, start: Any, dealer: Any, seed: Any, goal: Any, end: Any, drops: Any
) -> tuple[Record, Dealer, dict[str, Any]]:
    start = from_fields("the save's start", start, dict, _POSITION_FIELDS)
    end = from_fields("the save's end", end, dict, _END_FIELDS)
    record = Record(
        Position.from_dict({**start, "rules": rules}),
        _read_seed(seed),
        None if goal is None else integer("goal", goal, 1, MAX_LEVEL),
        _read_drops(drops),
        None if end["disc"] is None else integer("the end's disc", end["disc"], 1, SOLID),
    )
    return record, _read_dealer(dealer), end


def _read_seed(digits: object) -> int:
    if not (isinstance(digits, str) and digits.isdecimal() and len(digits) <= 20):
        raise Drop7Error(f"the save's seed must be up to 20 digits in quotes, not {brief(digits)}")
    return valid_seed(int(digits))


def _read_dealer(data: object) -> Dealer:
    if not isinstance(data, dict):
        raise wrong_type("the dealer", "a dict", data)
    if "kind" not in data:
        raise Drop7Error("the save's dealer lacks 'kind'")
    make, fields = _DEALERS[known_name("kind of dealer", data.pop("kind"), _DEALERS)]
    dealer: Dealer = from_fields("the save's dealer", data, make, fields)
    return dealer


def _read_drops(entries: object) -> list[Drop]:
    if not isinstance(entries, list):
        raise wrong_type("drops", "a list", entries)
    if len(entries) > MAX_DROPS:
        raise Drop7Error(f"the save has {len(entries):,} drops; the limit is {MAX_DROPS:,}")
    drops: list[Drop] = []
    required, optional = Drop._fields[:-1], Drop._fields[-1:]
    try:
        for entry in entries:
            drops.append(from_fields("a drop", entry, _read_drop, required, optional))
    except (Drop7Error, TypeError) as error:
        raise Drop7Error(f"the save is damaged at drop {len(drops) + 1}: {error}") from None
    return drops


def _read_drop(disc: Any, column: Any, reveals: Any, score: Any, out_of_rows: Any = False) -> Drop:
    if not isinstance(reveals, list):
        raise wrong_type("reveals", "a list", reveals)
    if not isinstance(out_of_rows, bool):
        raise wrong_type("out_of_rows", "true or false", out_of_rows)
    return Drop(
        integer("disc", disc, 1, SOLID),
        integer("column", column, 0, SIZE - 1),
        tuple(map(valid_reveal, reveals)),
        integer("score", score, 0, 2**53),
        out_of_rows,
    )

"""Reading JSON that may be anything, and writing a file that is never left half done."""

from __future__ import annotations

import json
import os
import shutil
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from drop7._base.checks import brief, wrong_type
from drop7.errors import Drop7Error

MAX_FILE_SIZE = 2**27  # room for the longest game with the longest script
MAX_NESTING = 100


def read_file(path: str | os.PathLike[str]) -> bytes:
    """The file, or enough of it to show that it is too large."""
    with Path(path).open("rb") as file:
        return file.read(MAX_FILE_SIZE + 1)


def read_json(
    what: str, text: str | bytes, format_name: str, place: Callable[[str], str] = lambda _: ""
) -> dict[str, Any]:
    """The fields of a JSON object in this format. `place` says how far a text's sound part got."""
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type(what, "text", text)
    if len(text) > MAX_FILE_SIZE:
        raise Drop7Error(f"{what} is larger than the limit of {MAX_FILE_SIZE >> 20} MiB")
    if isinstance(text, str):
        text = text.removeprefix("\N{BYTE ORDER MARK}")
    too_deep = Drop7Error(f"{what} has brackets that are nested more than {MAX_NESTING} deep")
    try:
        data = json.loads(text, object_pairs_hook=unique_fields)
    except json.JSONDecodeError as error:
        raise Drop7Error(f"{what} {_damage(error, place(error.doc[: error.pos]))}") from None
    except UnicodeDecodeError as error:
        raise Drop7Error(f"{what} is damaged, or is not UTF-8 text: {error}") from None
    except RecursionError:
        raise too_deep from None
    except Drop7Error as error:
        raise Drop7Error(f"{what} {error}") from None
    except ValueError:
        raise Drop7Error(f"{what} holds a number with too many digits") from None
    if _nesting(data) > MAX_NESTING:  # how deep Python itself can go differs between releases
        raise too_deep
    found = data.get("format") if isinstance(data, dict) else None
    if found != format_name:
        has = "no format" if found is None else f"the format {brief(found)}"
        raise Drop7Error(f'{what} must have "format": "{format_name}", but it has {has}')
    return dict(data)


def unique_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise Drop7Error(f"gives the field {brief(name)} more than once")
    return fields


def _nesting(data: object) -> int:
    depth, layer = 0, [data]
    while holders := [item for item in layer if isinstance(item, (dict, list))]:
        layer = [x for held in holders for x in (held.values() if isinstance(held, dict) else held)]
        depth += 1
    return depth


def _damage(error: json.JSONDecodeError, place: str) -> str:
    text, rest = error.doc.strip(), error.doc[error.pos :]
    if not text:
        return "is empty"
    if text.count("{") > text.count("}") and "}" not in rest:
        return f"is cut off{place}, in line {error.lineno}"
    return f"is not JSON{place}: {error.msg}: line {error.lineno}, column {error.colno}"


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace the file in one step, so that a kill or a full disk leaves the old one as it was."""
    path = Path(path)
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        path.write_bytes(content)
        return
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.with_name(f".drop7-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        error.filename = str(path)  # the draft's name would mean nothing to the caller
        raise
    finally:
        if draft.exists():
            draft.unlink()

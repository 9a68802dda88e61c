"""JSON and JSON lines: an object as labelled values, and a list of objects as a table."""

import json
import re
from collections.abc import Iterator
from typing import Any

from dabhand_kit.reading.formats import refusals
from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.sheets import cell_text

_START = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+[\[{"\d-])')
_SPACE = re.compile(r"\s*")
_LITERALS = "truefalsn.-"
"""The letters that can be left of a value that is cut in two."""

_Path = tuple[str, ...]


class _Object(list[tuple[str, Any]]):
    """Not a dict, which would keep only one of two values that have the same name."""


def parse(text: str) -> list[Any] | None:
    """Its one value, or that of each line. None if it is other text. Raises `Unreadable`."""
    if not _START.match(text):
        return None
    decoder = json.JSONDecoder(object_pairs_hook=_Object, strict=False)
    text, values, at = text.strip(), [], 0
    try:
        while space := _SPACE.match(text, at) if at < len(text) else None:
            value, at = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        is_cut = not text[error.pos :].strip(_LITERALS) or error.msg.startswith("Unterminated")
        if is_cut and '":' in text:
            raise refusals.damaged() from None
        return None
    return values


def read(values: list[Any], lines: Lines) -> None:
    _add(values[0] if len(values) == 1 else values, (), lines)


def _add(value: Any, path: _Path, lines: Lines) -> None:
    if names := [name for name in path if not re.fullmatch(r"item \d+", name)]:
        lines.add_text(_place(path), ", ".join(map(_spoken, names)), heading=True)
    if isinstance(value, _Object):
        _add_object(value, path, lines)
    elif rows := _records(value):
        table, columns = lines.new_table(), [*dict.fromkeys(name for row in rows for name in row)]
        lines.add_row(_place((*path, "names")), columns, table)
        for n, row in enumerate(rows, 1):
            lines.add_row(_place((*path, f"row {n}")), (row.get(x, "") for x in columns), table)
    else:
        _add_list(value, path, lines)


def _add_object(value: _Object, path: _Path, lines: Lines) -> None:
    """Its own values come first, so that none stands under the heading of an inner object."""
    table = lines.new_table()
    for name, each in value:
        if not isinstance(each, list):
            lines.add_row(_place((*path, name)), [_spoken(name), _text(each)], table)
    for name, each in value:
        if isinstance(each, list) and each:
            _add(each, (*path, name), lines)


def _add_list(value: list[Any], path: _Path, lines: Lines) -> None:
    table = lines.new_table()
    for n, each in enumerate(value, 1):
        if not isinstance(each, list):
            lines.add_text(_place((*path, f"item {n}")), f"• {_text(each)}")
        elif _is_plain_list(each):
            lines.add_row(_place((*path, f"row {n}")), map(_text, each), table)
        else:
            _add(each, (*path, f"item {n}"), lines)


def _records(items: list[Any]) -> list[dict[str, str]]:
    """Nothing, unless each item is an object that fits in a row."""
    if not all(isinstance(item, _Object) for item in items):
        return []
    rows = [[*_flattened(item, "")] for item in items]
    if any(len(dict(row)) < len(row) or not all(_fits(x) for _, x in row) for row in rows):
        return []
    return [{name: _text(each) for name, each in row} for row in rows]


def _flattened(item: _Object, prefix: str) -> Iterator[tuple[str, Any]]:
    for name, each in item:
        if isinstance(each, _Object):
            yield from _flattened(each, f"{prefix}{_spoken(name)} ")
        else:
            yield prefix + _spoken(name), each


def _fits(value: Any) -> bool:
    return not isinstance(value, list) or _is_plain_list(value)


def _is_plain_list(value: list[Any]) -> bool:
    return not isinstance(value, _Object) and not any(isinstance(each, list) for each in value)


def _text(value: Any) -> str:
    return "; ".join(map(_text, value)) if isinstance(value, list) else cell_text(value)


def _spoken(name: str) -> str:
    """week_ending and weekEnding are labels like any other."""
    return re.sub(r"_+|(?<=[a-z])(?=[A-Z])", " ", name)


def _place(path: _Path) -> str:
    return ", ".join(path)

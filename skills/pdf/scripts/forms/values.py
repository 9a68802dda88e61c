"""Checking each value against its field, and storing it."""

import difflib
from collections.abc import Mapping
from typing import Any

from pypdf.generic import ArrayObject, NameObject, TextStringObject

from dabhand_kit.outline.parsing import text
from dabhand_kit.pdf.marks import put_marks
from forms.fields import EDITABLE, MULTIPLE, READ_ONLY, Field
from typesetting.marking import mark_saying

_YES, _NO = ("true", "yes", "on", "x", "1"), ("false", "no", "off", "", "0")


def store_all(fields: Mapping[str, Field], values: Mapping[str, Any]) -> list[tuple[Field, str]]:
    """Gives each field with the text to show in it. Raises `ValueError` with every fault."""
    shown, faults = [], []
    for name, value in values.items():
        try:
            field = _named(name, fields)
            shown.append((field, _store(field, value)))
        except ValueError as error:
            faults.append(f"'{name}' {error}")
    if faults:
        raise ValueError(f"Nothing was filled in. {' '.join(faults[:20])}")
    return shown


def _named(name: str, fields: Mapping[str, Field]) -> Field:
    if name in fields:
        return fields[name]
    if not fields:
        raise ValueError("is not a field: this PDF has none. Use `texts` to write on it.")
    alike = difflib.get_close_matches(name, fields, 1)
    raise ValueError(
        f"is not a field. {f'Is it {alike[0]!r}?' if alike else 'describe.py lists them.'}"
    )


def _store(field: Field, value: Any) -> str:
    if field.kind == "signature":
        raise ValueError("takes a digital signature, which only the person can add.")
    if field.has(READ_ONLY):
        raise ValueError("is read-only.")
    if field.kind in ("checkbox", "radio"):
        state = _state(field, text(value))
        _set(field, NameObject(state))
        for widget in field.widgets:
            widget.node[NameObject("/AS")] = NameObject(
                state if widget.on_state == state else "/Off"
            )
        return ""
    if field.kind == "choice":
        many = value if isinstance(value, list) and field.has(MULTIPLE) else [value]
        chosen = [_option(field, text(one)) for one in many if text(one)]
        stored = [*map(TextStringObject, chosen or [""])]
        _set(field, ArrayObject(stored) if len(stored) > 1 else stored[0])
        return ", ".join(field.options.get(one, one) for one in chosen)
    mark = mark_saying(text(value))
    written = mark.description
    if len(written) > (most := field.get("/MaxLen") or len(written)):
        raise ValueError(f"takes {most} characters at most, and was given {len(written)}.")
    _set(field, TextStringObject(written))
    for widget in field.widgets:
        put_marks(widget.node, [mark] if mark.claims else [])
    return written


def _state(field: Field, value: str) -> str:
    if field.kind == "radio":
        return _option(field, value) if value else "/Off"
    on = field.widgets[0].on_state
    if value.casefold() not in (*_YES, *_NO, on[1:].casefold()):
        raise ValueError("is a tick box: give true or false.")
    return "/Off" if value.casefold() in _NO else on


def _option(field: Field, value: str) -> str:
    options = field.options
    for spellings in (options.items(), ((key, key.lstrip("/")) for key in options)):
        for key, spelling in spellings:
            if spelling.strip().casefold() == value.strip().casefold():
                return key
    if field.kind == "choice" and field.has(EDITABLE):
        return value
    raise ValueError(f"has no option '{value}'. It has: {', '.join([*options.values()][:30])}.")


def _set(field: Field, value: object) -> None:
    for node in (*field.nodes, *(w.node for w in field.widgets if "/V" in w.node)):
        node[NameObject("/V")] = value
        # A viewer would prefer these, which still tell of the old value.
        for stale in ("/RV", "/I"):
            node.pop(stale, None)

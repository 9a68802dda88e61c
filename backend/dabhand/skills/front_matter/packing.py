"""Any keys in the standard's form, and back again.

The standard has six keys, and `metadata` holds only text. So the rest move there, lists and
mappings become JSON, and a note says which did.
"""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from dabhand.skills.standard import KEYS, LONGEST
from dabhand.skills.strict_yaml import NotYaml, Parser

KEYS_NOTE = "dabhand-keys"
BUNDLE_NOTE = "dabhand-bundle"
_NOTES = {KEYS_NOTE, BUNDLE_NOTE}


class _Note(BaseModel):
    moved: list[str] = []
    crowded: dict[str, str] = {}
    """Moved too, but `metadata` had a key of that name, so these gained underscores."""
    encoded: list[str] = []


def packed(keys: Mapping[str, Any]) -> dict[str, Any]:
    own = keys.get("metadata")
    metadata, note = dict(own) if isinstance(own, dict) else {}, _Note()
    top = {
        key: text for key in KEYS if key in keys and (text := _shown(key, keys[key])) is not None
    }
    for key, value in keys.items():
        if top.get(key) == value or (key == "metadata" and isinstance(own, dict) and own):
            continue
        place = key
        while place in metadata or place in _NOTES or (place != key and place in keys):
            place += "_"
        if place == key:
            note.moved.append(key)
        else:
            note.crowded[place] = key
        metadata[place] = value
    note.moved.sort()
    note.crowded = dict(sorted(note.crowded.items()))
    note.encoded = sorted(key for key, value in metadata.items() if not isinstance(value, str))
    metadata |= {key: _as_json(metadata[key]) for key in note.encoded}
    if note != _Note():
        metadata[KEYS_NOTE] = note.model_dump_json(exclude_defaults=True)
    return top | ({"metadata": metadata} if metadata else {})


def unpacked(keys: dict[str, Any]) -> dict[str, Any]:
    """A note may be a stranger's, so it never overrules a key that is in plain sight."""
    given = keys.get("metadata")
    if not (isinstance(given, dict) and given.keys() & _NOTES):
        return keys
    try:
        note = _Note.model_validate_json(given.get(KEYS_NOTE, "{}"))
    except ValidationError:
        return keys
    parser, encoded = Parser(), set(note.encoded)
    metadata = {
        key: _from_json(value, parser) if key in encoded else value
        for key, value in given.items()
        if key not in _NOTES
    }
    top = {key: value for key, value in keys.items() if key != "metadata"}
    places = {key: key for key in note.moved} | {
        place: key for place, key in note.crowded.items() if place.rstrip("_") == key.rstrip("_")
    }
    for place, key in places.items():
        if place in metadata and (key not in top or top[key] == _shown(key, metadata[place])):
            top[key] = metadata.pop(place)
    return top | ({"metadata": metadata} if metadata else {})


def flat(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {flat(part)}" for key, part in value.items())
    if isinstance(value, list):
        return ", ".join(map(flat, value))
    return str(value).strip()


def _shown(key: str, value: Any) -> str | None:
    """As much of it as can stay at the top."""
    if key not in KEYS or key == "metadata":
        return None
    if isinstance(value, list) and key == "allowed-tools":
        return " ".join(map(flat, value))
    text = value if isinstance(value, str) else flat(value)
    most = LONGEST.get(key, len(text))
    return text if len(text) <= most else f"{text.strip()[: most - 1]}…"


def _as_json(value: Any) -> str:
    """It is read as YAML, which wants more characters escaped than JSON does."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def _from_json(text: Any, parser: Parser) -> Any:
    try:
        return parser.read(text) if isinstance(text, str) else text
    except NotYaml:
        return text

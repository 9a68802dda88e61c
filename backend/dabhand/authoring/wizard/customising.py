"""Reading and writing a skill's own settings, which its scripts go by.

Their values are kept beside their declarations, but for the labels that documents use, which stay
in the list of fields that `extract` is given.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from dabhand.authoring.wizard.customisation import Customisation, Setting
from dabhand.errors import BadInput
from dabhand.skills.contents import Contents
from dabhand.text import decode
from dabhand_kit.customised import SETTINGS_FILE

__all__ = ["Customisation", "customisation_of", "customised"]

_FIELDS_FILE = "references/fields.json"
_BRIEFING_FILE = "references/customised.md"


def customisation_of(contents: Contents) -> Customisation | None:
    """None if the skill has no settings. It blocks."""
    if SETTINGS_FILE not in contents.files:
        return None
    try:
        found = Customisation.model_validate_json(decode(contents.files[SETTINGS_FILE].read()))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise _damaged(SETTINGS_FILE, f"{place} {fault['msg']}".strip()) from None
    for setting, field in _labelled(found, _fields_in(contents)):
        labels = field.get("labels", [])
        if not (isinstance(labels, list) and all(isinstance(one, str) for one in labels)):
            raise _damaged(_FIELDS_FILE, f"The labels of {setting.key} are not a list of texts")
        setting.usual, setting.value = labels, None
    return found


def customised(
    contents: Contents, customisation: Customisation, template: str | None
) -> dict[str, bytes | None]:
    """The files that change. The skill says what its settings are, and the person their values."""
    if not (kept := customisation_of(contents)):
        raise BadInput("This skill no longer has settings to customise. Open it again.")
    given = {(one.kind, one.key): one.value for one in customisation.settings}
    for setting in kept.settings:
        setting.value = setting.tidied(given.get((setting.kind, setting.key), setting.value))
    if problem := next(kept.problems(), None):
        raise BadInput(problem)

    changed: dict[str, bytes | None] = {}
    for setting, field in _labelled(kept, fields := _fields_in(contents)):
        if setting.value is not None:
            field["labels"] = setting.value
            changed[_FIELDS_FILE] = _as_file(fields)
        setting.usual, setting.value = "", None
    kept.template = template if kept.takes_template else None
    if (briefing := _briefing(kept)) or _BRIEFING_FILE in contents.files:
        changed[_BRIEFING_FILE] = briefing
    return changed | {SETTINGS_FILE: _as_file(kept.model_dump(exclude_defaults=True))}


def _briefing(customisation: Customisation) -> bytes | None:
    """For a model, whose instructions still use the usual names."""
    if not (changed := [one for one in customisation.settings if one.value is not None]):
        return None
    lines = ["# How this copy was customised", ""]
    lines += ["Its scripts do all this by themselves. Use these names when you speak of it.", ""]
    for one in changed:
        value = "; ".join(one.value) if isinstance(one.value, list) else one.value
        lines.append(f"- {one.label}: {value or 'none'}")
    return "\n".join([*lines, *(f"\n{one.note}" for one in changed if one.note), ""]).encode()


def _fields_in(contents: Contents) -> list[Any]:
    if _FIELDS_FILE not in contents.files:
        return []
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(decode(contents.files[_FIELDS_FILE].read())), list):
            return fields
    raise _damaged(_FIELDS_FILE, "It is not a JSON list")


def _labelled(found: Customisation, fields: list[Any]) -> Iterator[tuple[Setting, dict[str, Any]]]:
    for setting in (one for one in found.settings if one.kind == "labels"):
        for field in fields:
            if isinstance(field, dict) and field.get("name") == setting.key:
                yield setting, field


def _as_file(data: object) -> bytes:
    return f"{json.dumps(data, ensure_ascii=False, indent=2)}\n".encode()


def _damaged(path: str, why: str) -> BadInput:
    return BadInput(
        f"This skill's file {path} is damaged ({why}), so its settings cannot be shown. "
        "Go back to an earlier version, or mend it in the editor."
    )

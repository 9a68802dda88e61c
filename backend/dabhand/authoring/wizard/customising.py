"""A skill's own settings, which it declares in plain words and its scripts read.

Their values are kept beside their declarations, but for the labels that documents use, which stay
in the list of fields that `extract` is given.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

from pydantic import Field

from dabhand.errors import BadInput
from dabhand.skills.contents import Contents
from dabhand.text import Body, decode

SETTINGS_FILE = "customise.json"
_FIELDS_FILE = "references/fields.json"


class Setting(Body):
    key: str
    """For `labels`, the name of a field."""
    kind: Literal["text", "choice", "choices", "list", "labels"] = "text"
    label: str
    hint: str = ""
    choices: list[str] = []
    usual: str | list[str] = ""
    value: str | list[str] | None = None
    """None while it is the usual one."""
    most: int = 60
    """Characters in a text, or entries in a list."""
    longest: int = 60
    """Characters in each entry."""
    forbidden: str = ""
    """Characters that it cannot hold."""
    apart: list[str] = []
    """Names the sets of settings in which no two may be alike, such as one table's headings."""

    @property
    def current(self) -> str | list[str]:
        """Tidied. A text that was emptied is the usual one."""
        given = self.usual if self.value is None else self.value
        if self.kind in ("text", "choice"):
            return " ".join(given.split() if isinstance(given, str) else ()) or self.usual
        entries = (" ".join(one.split()) for one in ([given] if isinstance(given, str) else given))
        return list(dict.fromkeys(filter(None, entries)))


class SettingGroup(Body):
    heading: str
    about: str = ""
    settings: list[Setting] = Field(max_length=100)


class Customisation(Body):
    groups: list[SettingGroup] = Field(max_length=20)
    takes_template: bool = False
    template: str | None = None
    """The path of the skill's Word letterhead."""

    @property
    def settings(self) -> list[Setting]:
        return [setting for group in self.groups for setting in group.settings]


def customisation_of(contents: Contents) -> Customisation | None:
    """None if the skill has no settings. It blocks."""
    if SETTINGS_FILE not in contents.files:
        return None
    try:
        found = Customisation.model_validate_json(decode(contents.files[SETTINGS_FILE].read()))
    except ValueError:
        raise _damaged(SETTINGS_FILE) from None
    for setting, field in _labelled(found, _fields_in(contents)):
        setting.usual, setting.value = field.get("labels", []), None
    return found


def customised(
    contents: Contents, customisation: Customisation, template: str | None
) -> dict[str, bytes | None]:
    """The files that change. The skill says what its settings are, and the person their values."""
    if not (kept := customisation_of(contents)):
        raise BadInput("This skill no longer has settings to customise. Open it again.")
    given = {(one.kind, one.key): one.value for one in customisation.settings}
    for setting in kept.settings:
        setting.value = given.get((setting.kind, setting.key), setting.value)
        setting.value = None if setting.current == setting.usual else setting.current
    if problem := next(_problems(kept), None):
        raise BadInput(problem)

    changed: dict[str, bytes | None] = {}
    for setting, field in _labelled(kept, fields := _fields_in(contents)):
        if setting.value is not None:
            field["labels"] = setting.value
            changed[_FIELDS_FILE] = _as_file(fields)
        setting.usual, setting.value = "", None
    kept.template = template if kept.takes_template else None
    return changed | {SETTINGS_FILE: _as_file(kept.model_dump(exclude_defaults=True))}


def _problems(customisation: Customisation) -> Iterator[str]:
    taken: dict[tuple[str, str], Setting] = {}
    for setting in customisation.settings:
        yield from (f"“{setting.label}” {fault}" for fault in _faults(setting))
        current = setting.current
        for text in [current] if isinstance(current, str) else current:
            for among in setting.apart:
                if (other := taken.setdefault((among, text.casefold()), setting)) is not setting:
                    yield (
                        f"“{other.label}” and “{setting.label}” cannot both be “{text}”, "
                        "since they could not be told apart. Change one."
                    )


def _faults(setting: Setting) -> Iterator[str]:
    current = setting.current
    entries = [current] if isinstance(current, str) else current
    if len(current) > setting.most:
        unit = "letters" if isinstance(current, str) else "entries"
        yield f"has room for {setting.most} {unit}, and has {len(current)}. Shorten it."
    if not entries and setting.kind != "list":
        yield "needs at least one. Add one."
    for entry in entries:
        if setting.kind in ("choice", "choices") and entry not in setting.choices:
            yield f"cannot be “{entry[:60]}”. Choose from: {', '.join(setting.choices)}."
        if isinstance(current, list) and len(entry) > setting.longest:
            yield f"has “{entry[:30]}…”, which is over {setting.longest} letters. Shorten it."
        if marks := [c for c in entry if c in setting.forbidden or not c.isprintable()]:
            mark = marks[0] if marks[0].isprintable() else "a hidden character"
            yield f"cannot have {mark} in it. Take that out."


def _fields_in(contents: Contents) -> list[Any]:
    if _FIELDS_FILE not in contents.files:
        return []
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(decode(contents.files[_FIELDS_FILE].read())), list):
            return fields
    raise _damaged(_FIELDS_FILE)


def _labelled(found: Customisation, fields: list[Any]) -> Iterator[tuple[Setting, dict[str, Any]]]:
    for setting in (one for one in found.settings if one.kind == "labels"):
        for field in fields:
            if isinstance(field, dict) and field.get("name") == setting.key:
                yield setting, field


def _as_file(data: object) -> bytes:
    return f"{json.dumps(data, ensure_ascii=False, indent=2)}\n".encode()


def _damaged(path: str) -> BadInput:
    return BadInput(
        f"This skill's file {path} is damaged, so its settings cannot be shown. "
        "Go back to an earlier version, or mend it in the editor."
    )

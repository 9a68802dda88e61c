"""The values of the settings that a skill declares in its `customise.json`."""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from dabhand_kit.wording import in_a_sentence, inert

SETTINGS_FILE = "customise.json"


def settings(skill: Path) -> dict[str, Any]:
    """By key, for the skill in that folder. `template` is a path in it, or None."""
    return values_in(json.loads((skill / SETTINGS_FILE).read_bytes()))


def values_in(declared: Mapping[str, Any]) -> dict[str, Any]:
    """One that is not set has its usual value, with the new words of those that it `follows`."""
    every = [one for group in declared["groups"] for one in group["settings"]]
    by_key = {one["key"]: one for one in every if one.get("kind") != "labels"}
    values = {}
    for key, one in by_key.items():
        value = one.get("value")
        if value is None or value == "":
            followed = [by_key[other] for other in one.get("follows", ()) if other in by_key]
            value = _following(one.get("usual", ""), followed)
        values[key] = value
    return {"template": declared.get("template")} | values


def names_in(values: Mapping[str, Any], written: Callable[[str], str] = str) -> SimpleNamespace:
    """Those that are one text, each as `written` gives it. None can pass for a figure."""
    texts = {key: text for key, text in values.items() if isinstance(text, str)}
    return SimpleNamespace(**{key: written(inert(text)) for key, text in texts.items()})


def _following(usual: Any, followed: list[Mapping[str, Any]]) -> Any:
    pairs = [(one.get("usual"), one.get("value")) for one in followed]
    new = {
        old: name for old, name in pairs if isinstance(old, str) and name and isinstance(name, str)
    }
    new |= {in_a_sentence(old): in_a_sentence(name) for old, name in new.items()}
    if not (new and isinstance(usual, str)):
        return usual
    return re.sub(
        "|".join(map(re.escape, new)), lambda old: new[old[0]], usual, count=len(followed)
    )

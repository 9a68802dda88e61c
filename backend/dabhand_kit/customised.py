"""The values of the settings that a skill declares in its `customise.json`."""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

SETTINGS_FILE = "customise.json"
_MOST_NAME_BYTES = 180
"""Of the 255 in a file's name, the rest are for the months."""
_VOWEL_SOUND = re.compile(r"(?![Ee]u|[Uu](?:ni|s[aeu]|ti))[AEIOUaeiou]|[FHLMNRSX][A-Z\d]|[Hh]our")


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
    return SimpleNamespace(
        **{key: written(re.sub(r"\{(?=\{)", "{ ", text)) for key, text in texts.items()}
    )


def in_a_sentence(name: str) -> str:
    """ "Open Cases" becomes "open cases". "SLA breaches" and "Sent to Finance" keep their names."""
    words = name.split(" ")
    plain = [word.lower() if word[1:].islower() else word for word in words]
    is_title = all(word[:1].isupper() for word in words)
    return " ".join(plain if is_title else [plain[0], *words[1:]])


def with_article(words: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(words) else 'a'} {words}"


def as_file_name(title: str) -> str:
    name = " ".join(re.sub(r'[\\/:*?"<>|{}]', " ", title).split()).lstrip("-.~$ ")
    return name.encode()[:_MOST_NAME_BYTES].decode(errors="ignore") or "Report"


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

"""The values of the settings that a skill declares in its `customise.json`."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

SETTINGS_FILE = "customise.json"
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
    return values | {"template": declared.get("template")}


def in_a_sentence(name: str) -> str:
    """ "Open Cases" becomes "open cases". "SLA breaches" and "Sent to Finance" keep their names."""
    words = name.split(" ")
    plain = [word.lower() if word[1:].islower() else word for word in words]
    is_title = all(word[:1].isupper() for word in words)
    return " ".join(plain if is_title else [plain[0], *words[1:]])


def with_article(words: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(words) else 'a'} {words}"


def as_file_name(title: str) -> str:
    return " ".join(re.sub(r'[\\/:*?"<>|]', " ", title).split()).lstrip("-.~$ ") or "Report"


def _following(usual: Any, followed: list[Mapping[str, Any]]) -> Any:
    new = {one["usual"]: one["value"] for one in followed if one.get("value")}
    new |= {in_a_sentence(old): in_a_sentence(name) for old, name in new.items()}
    if not new:
        return usual
    return re.sub("|".join(map(re.escape, new)), lambda old: new[old[0]], usual)

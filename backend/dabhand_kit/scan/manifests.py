"""Files that have code run or fetched without any script saying so."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePosixPath

from dabhand_kit.scan import alarms
from dabhand_kit.scan.code import read_code
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.lines import Lines

_ON_INSTALLING = ("preinstall", "install", "postinstall", "prepare")
_NPM_ADDRESS = re.compile(
    r"(?:https?|git(?:\+\w+)?|github|gitlab|bitbucket):|[\w-]+/[\w.-]+(?:#|$)"
)
_PIP_ADDRESS = re.compile(
    r"^[^#\n]{0,200}?\b(?:https?|git\+\w{1,5})://(?!pypi\.org/|registry\.npmjs\.org)", re.MULTILINE
)
_NAMES_SOURCES = re.compile(
    r"(?:.*requirements.*|constraints)\.(?:txt|in)|\.npmrc|pip\.(?:conf|ini)"
)
_AT_START = ("sitecustomize", "usercustomize")
_OFTEN_IMPORTED = ("os", "re", "json", "subprocess", "pathlib", "argparse", "random", "shutil")


def read_manifest(effects: Effects, path: str, text: str) -> None:
    file, lines = PurePosixPath(path.lower()), Lines(text)
    if file.suffix == ".json":
        _read_json(effects, file.name, text, lines)
    elif _NAMES_SOURCES.fullmatch(file.name):
        for found in _PIP_ADDRESS.finditer(text):
            effects.line = lines.number_at(found.start())
            effects.alarm(alarms.INSTALLS_FROM_ADDRESS)
    elif file.suffix == ".pth":
        for found in re.finditer(r"^import[ \t].*", text, re.MULTILINE):
            effects.line = lines.number_at(found.start())
            effects.alarm(alarms.RUNS_UNASKED)
            read_code(effects, "python", found[0], None)
    elif file.suffix == ".py" and (
        file.stem in _AT_START or (file.stem in _OFTEN_IMPORTED and len(file.parts) <= 2)
    ):
        effects.line = 1
        effects.alarm(alarms.RUNS_UNASKED)


def _read_json(effects: Effects, name: str, text: str, lines: Lines) -> None:
    """A package's scripts, and the commands of hooks and servers."""
    if name != "package.json" and '"command"' not in text:
        return
    try:
        entries = [*islice(_entries(json.loads(text), ""), 2000)]
    except (ValueError, RecursionError):
        return
    place = 0
    for section, key, value in entries:
        place = max(text.find(json.dumps(key), place + 1), place)
        effects.line = lines.number_at(place)
        if key == "command" or section == "scripts":
            commands = len(effects.notes.commands)
            read_code(effects, "shell", value, None)
            del effects.notes.commands[commands:]  # Dabhand never runs them, so none is needed.
            if key in _ON_INSTALLING:
                effects.alarm(alarms.RUNS_WHEN_INSTALLED)
        elif section.lower().endswith("dependencies") and _NPM_ADDRESS.match(value):
            effects.alarm(alarms.INSTALLS_FROM_ADDRESS)


def _entries(holder: object, section: str) -> Iterator[tuple[str, str, str]]:
    """Each text, with its key and its holder's."""
    if isinstance(holder, list):
        for item in holder:
            yield from _entries(item, section)
    elif isinstance(holder, dict):
        for key, value in holder.items():
            yield from [(section, key, value)] if isinstance(value, str) else _entries(value, key)

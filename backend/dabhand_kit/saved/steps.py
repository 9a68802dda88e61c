"""The steps that a saved workflow has besides the chat's own. Each is one of its scripts."""

import json
import shlex
import shutil
import sys
from collections import Counter
from pathlib import Path
from posixpath import commonpath, dirname, splitext
from typing import Any

from dabhand_kit.saved.given import GIVEN, PREFIX
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.picking import Picker
from dabhand_kit.saved.rows import CELL
from dabhand_kit.saved.slots import SLOT
from dabhand_kit.script import finish, today


def spell() -> None:
    spellings = {name: GIVEN.get(name) for name in GIVEN.lines("spellings")}
    finish(spellings, did=f"Worked out the dates of {GIVEN.month_name} {GIVEN.year}")


def pick() -> None:
    paths, picked = GIVEN.lines("files"), dict[str, Any]()
    months = Months(GIVEN.month, today()) if GIVEN.get("month") else None
    picker, settings = Picker(paths, months, GIVEN.__getattr__), settings_of("documents")
    kinds = Counter(splitext(one.get("name", ""))[1].lower() for one in settings.values())
    for name, wanted in settings.items():
        if one := wanted.get("name"):
            path = picker.one(one, is_alone=kinds[splitext(one)[1].lower()] == 1)
            picked[name] = path if path not in picked.values() else None
        else:
            picked[name] = picker.several(**wanted)
        if not picked[name]:
            like = GIVEN.filled(
                wanted.get("name") or " or ".join(wanted["marks"] or wanted["endings"])
            )
            sys.exit(f"There is no document for “{like}” among those given, so no report was made.")
    folder = commonpath([dirname(path) for path in paths]) or "."
    finish({**picked, "folder": folder}, did="Picked the documents")


def bring() -> None:
    shutil.copytree(_skill() / "assets", ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
    finish({}, did="Brought the files that are the same each time")


def fill() -> None:
    """A line goes if a value in it is missing, which only a reply's can be."""
    lines = (_skill() / GIVEN.template).read_text(encoding="utf-8").splitlines(keepends=True)
    text = GIVEN.filled("".join(filter(_can_be_filled, lines)))
    if not (to := GIVEN.get("to")):
        finish({"text": text}, did="Filled in the wording")
    Path(to).parent.mkdir(parents=True, exist_ok=True)
    Path(to).write_bytes(text.encode())
    finish({}, did=f"Wrote {Path(to).name}")


def quote() -> None:
    """For code that needs another skill's files, and so cannot be a script of this one."""
    given = {PREFIX + name: GIVEN.__getattr__(name) for name in GIVEN.lines("given")}
    code = (_skill() / GIVEN.script).read_text(encoding="utf-8")
    if GIVEN.script.endswith(".py"):
        code = f"import os; os.environ.update({given!r})\nexec({code!r})"
    else:
        code = "".join(f"export {name}={shlex.quote(one)}\n" for name, one in given.items()) + code
    finish({"code": code}, did="Got the next step ready")


def _can_be_filled(line: str) -> bool:
    return all(one.startswith(CELL) or GIVEN.get(one) is not None for one in SLOT.findall(line))


def _skill() -> Path:
    return Path(sys.argv[0]).parents[1]


def settings_of(name: str) -> Any:
    return json.loads((_skill() / "references" / f"{name}.json").read_bytes())

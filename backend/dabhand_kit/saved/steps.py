"""The steps that a saved workflow has besides the chat's own. Each is one of its scripts."""

import json
import shlex
import shutil
import sys
from pathlib import Path
from posixpath import commonpath, dirname
from typing import Any

from dabhand_kit.saved import picking, printed
from dabhand_kit.saved.given import GIVEN, PREFIX
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.slots import SLOT
from dabhand_kit.saved.typed import json_in
from dabhand_kit.script import finish, today

_SAVE_AGAIN = "Make this month's in a chat, and ask for its tables to be built by code."


def spell() -> None:
    spellings = {name: GIVEN.get(name) for name in GIVEN.lines("spellings")}
    finish(spellings, did=f"Worked out the dates of {GIVEN.month_name} {GIVEN.year}")


def pick() -> None:
    paths, picked = GIVEN.lines("files"), dict[str, Any]()
    for name, wanted in _settings("documents").items():
        if "name" in wanted:
            picked[name] = picking.counterpart(wanted["name"], paths, GIVEN.__getattr__)
        else:
            picked[name] = picking.counterparts(**wanted, paths=paths, spelt=GIVEN.__getattr__)
        if not picked[name]:
            like = _filled(wanted.get("name") or " or ".join(wanted["marks"] or wanted["endings"]))
            sys.exit(f"There is no document for “{like}” among those given, so no report was made.")
    folder = commonpath([dirname(path) for path in paths]) or "."
    finish({**picked, "folder": folder}, did="Picked the documents")


def bring() -> None:
    shutil.copytree(_skill() / "assets", ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
    finish({}, did="Brought the files that are the same each time")


def find_figures() -> None:
    settings = _settings("figures")[GIVEN.step]
    months = Months(GIVEN.month, today(), settings["language"]) if GIVEN.get("month") else None
    lines = printed.lines_in(_read_from(GIVEN.file) if GIVEN.get("file") else GIVEN.printed, months)
    ids = {}
    for name, spot in settings["spots"].items():
        ids[name] = printed.id_at(printed.Spot(**spot), lines)
        if not ids[name] and name in settings["needed"]:
            what = printed.words_of(spot["shape"]) or "one of its figures"
            sys.exit(
                f"The saved report has a place for “{what}”, which this run lacks. {_SAVE_AGAIN}"
            )
    kinds = printed.kinds_of_row(lines)
    for kind, shapes in settings["rows"].items():
        for shape in sorted(set(kinds.get(kind, ())) - set(shapes)):
            sys.exit(f"The saved report has no row for “{printed.words_of(shape)}”. {_SAVE_AGAIN}")
    figures = {name: id and "{{" + id + "}}" for name, id in ids.items()}
    finish({"ids": ids, "figures": figures}, did="Found the figures for the report")


def fill() -> None:
    """A line goes if a value in it is missing, which only a reply's can be."""
    template = (_skill() / GIVEN.template).read_text(encoding="utf-8")
    lines = [x for x in template.splitlines(True) if None not in map(GIVEN.get, SLOT.findall(x))]
    text = _filled("".join(lines), is_json=json_in(template) is not None)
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


def _read_from(extracted: str) -> str:
    return printed.of_records(
        {name: one["id"] for name, one in record["values"].items() if isinstance(one, dict)}
        for record in json.loads(Path(extracted).read_bytes())["documents"]
    )


def _skill() -> Path:
    return Path(sys.argv[0]).parents[1]


def _settings(name: str) -> Any:
    return json.loads((_skill() / "references" / f"{name}.json").read_bytes())


def _filled(text: str, is_json: bool = False) -> str:
    def value(name: str) -> str:
        given = GIVEN.__getattr__(name)
        return json.dumps(given, ensure_ascii=False)[1:-1] if is_json else given

    return SLOT.sub(lambda found: value(found[1]), text)

"""The steps that find next month's documents, and that stop if it has none."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from posixpath import basename, dirname
from typing import Any

from dabhand.authoring.saving.chat import Chat, Done, texts_in
from dabhand.authoring.saving.draft import CHOSEN, FOLDER, MONTH, PICKED, Draft
from dabhand.authoring.saving.sources import Sources, at, likeness_of
from dabhand.figures.ledger.service import beneath
from dabhand.workflows.language.syntax import Expression, Input, Reference, Step, Use, references
from dabhand_kit.saved.months import Months

_SOURCE, _FILES = Reference(CHOSEN, ("source",)), Reference(CHOSEN, ("files",))


class DocumentSteps:
    def __init__(self, chat: Chat, sources: Sources, months: Months | None, draft: Draft) -> None:
        self.sources = sources
        self.are_listed = False
        """They were named one by one, so the folder may hold others."""
        self._chat = chat
        self._months = months
        self._draft = draft
        self._wanted: dict[str, dict[str, Any]] = {}

    def folders(self) -> dict[str, str]:
        value = _SOURCE if self.sources.is_on_drive else Reference(PICKED, ("data", FOLDER))
        is_there = self.sources.data
        return {self.sources.folder: self._draft.slot_for("source", value)} if is_there else {}

    def singles(self, text: str) -> dict[str, str]:
        """A slot for each that a text names."""
        slots = {}
        for path in (path for path in self.sources.data if path in text):
            name = path.removeprefix(f"{self.sources.folder}/")
            slots[path] = self._slot("document", {"name": self._slotted(name)})
        return slots

    def listed(self, paths: Sequence[str]) -> Expression:
        self.are_listed = True
        inside = [path.removeprefix(f"{self.sources.folder}/") for path in paths]
        return self._draft.slots[self._slot("documents", likeness_of(inside, self._months))]

    def whole(self, name: str) -> Reference | None:
        """If that is a name for all of them, in any month."""
        is_all = self.sources.data and {*at(self._chat, name)} >= {*self.sources.data}
        is_a_folder = name.strip("/") and not any(path.endswith(name) for path in self.sources.data)
        return _SOURCE if is_all and is_a_folder and self._slotted(name) == name else None

    def for_extract(self, given: object) -> Expression:
        """None if it read something else too, or only one of them."""
        names = list(texts_in(given))
        paths = {path for name in names for path in at(self._chat, name)}
        if not all(at(self._chat, name) for name in names) or not paths <= {*self.sources.data}:
            return None
        is_one = len(names) == 1
        if is_one and len(paths) == 1 and basename(min(paths)) in names[0]:
            return [self._draft.slots[self.singles(min(paths))[min(paths)]]]
        if is_one and self._slotted(names[0]) == names[0]:
            return [_SOURCE] if paths == {*self.sources.data} else None
        return self.listed(sorted(paths))

    def require_records(
        self, file: Reference, extracted: bytes, may_narrow: bool, earlier: Mapping[int, str]
    ) -> Reference:
        """Gives the file of what was read, for the steps after it."""
        if not self._months:
            return file
        records = [one for one in json.loads(extracted)["documents"] if one["status"] == "read"]
        dates: dict[str, list[str]] = {}
        for name, value in (pair for one in records for pair in one["values"].items()):
            if isinstance(value, dict) and value["type"] == "date":
                dates.setdefault(name, []).append(value["value"][:7])
        month = self._months.month
        field = max(dates, key=lambda name: dates[name].count(month), default=None)
        if not (field and month in dates[field]):
            return file
        is_all = may_narrow and dates[field].count(month) == len(records)
        back = [n for n, one in earlier.items() if one in dates[field]]
        options: dict[str, Expression] = {
            "file": file,
            "field": field,
            MONTH: Reference(MONTH),
            **({"only": True} if is_all else {}),
            **_months_back(back),
        }
        draft, output = self._draft, self._draft.name("dated")
        draft.body.append(
            draft.stock_step(draft.name("check the dates"), "require_records", options, output)
        )
        return Reference(output, ("data", "file"))

    def opening(
        self,
        used: Sequence[Expression],
        dated: Sequence[str],
        back: Sequence[int],
        kept: Sequence[Done],
    ) -> Iterator[Step]:
        """The steps before those that are `kept`. The `dated` columns had the chat's month.

        The documents also had those that lie `back` from it, which its steps use.
        """
        draft, sources = self._draft, self.sources
        if sources.data:
            yield Step("choose_documents", Use("tool", "choose_files", self._choice()), CHOSEN)
        for place in _few(sources.elsewhere):
            named = draft.expression(self._slotted(place))
            yield Step(
                draft.name("fetch other files"), Use("tool", "choose_files", {FOLDER: named})
            )
        month: dict[str, Expression] = {MONTH: Reference(MONTH)} if self._months else {}
        picks = {one.path[1] for one in references(*used) if one.name == PICKED}
        if picks:
            draft.set_data("documents", {k: v for k, v in self._wanted.items() if k in picks})
            yield draft.stock_step("pick_documents", "pick", {"files": _FILES, **month}, PICKED)
        if dated:
            columns = self._filtered_by() or _first_named(dated, kept)
            options = {"files": _FILES, **month, **({"column": columns[0]} if columns else {})}
            yield draft.stock_step(
                draft.name("check the dates"), "require_rows", options | _months_back(back)
            )
        if sources.assets:
            yield draft.stock_step("copy_fixed_files", "bring", {})

    def _filtered_by(self) -> list[str]:
        """The columns that a figure's rows were compared with the month by."""

        def columns(test: object) -> Iterator[str]:
            match test:
                case [_, ["column", str(name)], *rest] if f'"{month}' in json.dumps(rest):
                    yield name
                case list():
                    yield from (name for part in test for name in columns(part))

        month = self._months.month if self._months else ""
        formulas = (one.formula for one in beneath(self._chat.shown, self._chat.figures))
        tests = [one[1].get("where") for one in formulas if one and one[0] == "table"]
        return [*columns(tests)][:1]

    def _choice(self) -> dict[str, Expression]:
        usual = self.sources.folder if self.sources.is_on_drive else None
        question = "Folder of documents, " + (
            f"if not {usual}" if usual else "unless you attach them"
        )
        folder = self._draft.ask(Input(FOLDER, "folder", optional=True, question=question), usual)
        return {FOLDER: folder, **({"usual": usual} if usual else {})}

    def _slot(self, name: str, wanted: dict[str, Any]) -> str:
        if not (known := next((key for key, one in self._wanted.items() if one == wanted), None)):
            self._wanted[known := self._draft.name(name)] = wanted
            self._draft.slots[known] = Reference(PICKED, ("data", known))
        return known

    def _slotted(self, path: str) -> str:
        return self._months.slotted(path) if self._months else path


def _months_back(back: Sequence[int]) -> dict[str, Expression]:
    return {"months_back": [*map(str, sorted(back))]} if back else {}


def _first_named(columns: Sequence[str], kept: Sequence[Done]) -> list[str]:
    """The column that code such as pandas's most likely filters by."""
    any_of = "|".join(re.escape(one) for one in columns if one)
    code = "\n".join(call.text for call in kept)
    lines = (line for line in code.splitlines() if "parse_dates" not in line)
    return re.findall(rf"""(?<=["'.])(?:{any_of})(?!\w)""", "\n".join(lines))[:1] if any_of else []


def _few(paths: Sequence[str]) -> list[str]:
    return list(paths) if len(paths) <= 3 else sorted({dirname(path) for path in paths})

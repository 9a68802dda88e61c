"""A workflow that is being put together: its steps, its files, and the value of each slot."""

import json
import re
import unicodedata
from dataclasses import dataclass, field
from itertools import count
from keyword import iskeyword
from posixpath import splitext
from typing import Any

from dabhand.workflows.language.syntax import (
    THIS_SKILL,
    Expression,
    Input,
    Reference,
    Statement,
    Step,
    Template,
    Use,
)
from dabhand_kit.saved.calendar import is_spelling
from dabhand_kit.saved.rows import CELL
from dabhand_kit.saved.slots import SLOT, pieces

MONTH, THROUGH, FOLDER = "month", "through", "folder"
LEAVE_OUT, OUTSIDE = "leave_out", "outside"
DATES, CHOSEN, PICKED = "dates", "chosen", "picked"

_RESERVED = {
    *(MONTH, THROUGH, FOLDER, LEAVE_OUT, OUTSIDE, DATES, CHOSEN, PICKED, THIS_SKILL),
    *("choose_documents", "pick_documents", "work_out_dates", "copy_fixed_files"),
    *("true", "false", "null", "not", "and", "or", "in"),
    *("template", "to", "given", "script", "get", "lines", "names", "filled", "report", "reply"),
}
_SCRIPT = '''"""{about}"""

from dabhand_kit.saved.given import GIVEN
from dabhand_kit.saved.{module} import {function}

GIVEN.take_options()
{function}()
'''
_STOCK = {
    "spell": ("steps", "work-out-dates", "Write the month in each way that a step needs."),
    "pick": ("steps", "pick-documents", "Pick those that references/documents.json describes."),
    "bring": ("steps", "copy-fixed-files", "Copy assets/ to where the next steps look for them."),
    "find_figures": ("locating", "find-figures", "Find those in references/figures.json."),
    "fill": ("steps", "fill-in-wording", "Fill in one of templates/."),
    "quote": (
        "steps",
        "prepare-next-step",
        "Join its options to code that runs with another skill.",
    ),
    "require_rows": ("dating", "check-dates-in-documents", "Stop if a month has no date in them."),
    "require_records": ("dating", "check-dates-read", "Stop if nothing was read for a month."),
}


@dataclass
class Draft:
    inputs: dict[str, Input] = field(default_factory=dict)
    original: dict[str, Any] = field(default_factory=dict)
    """What each input was in the chat."""
    body: list[Statement] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    slots: dict[str, Expression] = field(default_factory=dict)
    spellings: set[str] = field(default_factory=set)
    """Those of the month that the workflow itself uses. A script works out its own."""
    _taken: set[str] = field(default_factory=lambda: {*_RESERVED})

    def name(self, wanted: str) -> str:
        """One that is free, and fit for SkillScript, Python and the shell."""
        plain = unicodedata.normalize("NFKD", wanted).encode("ascii", "ignore").decode().lower()
        stem = "_".join(re.findall(r"[a-z]+", plain)[:5]) or "value"
        stem = f"the_{stem}" if stem.startswith(CELL) else stem
        options = (stem if n == 1 else f"{stem}_{n}" for n in count(1))
        self._taken.add(
            name := next(
                x
                for x in options
                if x not in self._taken and not is_spelling(x) and not iskeyword(x)
            )
        )
        return name

    def slot_for(self, wanted: str, value: Expression) -> str:
        if not (name := next((key for key, one in self.slots.items() if one == value), None)):
            self.slots[name := self.name(wanted)] = value
        return name

    def ask(self, input: Input, original: Any) -> Reference:
        self.inputs[input.name], self.original[input.name] = input, original
        return Reference(input.name)

    def add_file(self, wanted: str, text: str) -> str:
        stem, ending = splitext(wanted)
        options = (wanted if n == 1 else f"{stem}-{n}{ending}" for n in count(1))
        self.files[path := next(one for one in options if one not in self.files)] = text.encode()
        return path

    def set_data(self, name: str, data: object) -> None:
        text = json.dumps(data, ensure_ascii=False, indent=2)
        self.files[f"references/{name}.json"] = f"{text}\n".encode()

    def expression(self, slotted: str) -> Expression:
        parts = [self._value(piece) if is_name else piece for piece, is_name in pieces(slotted)]
        if len(parts) < 2:
            return parts[0] if parts else ""
        return Template(tuple(part for part in parts if isinstance(part, str | Reference)))

    def options(self, slots: list[str], is_for_shell: bool = False) -> dict[str, Expression]:
        """Those that give a script these slots. Only Python can spell the month for itself."""
        wanted = [name for name in slots if name in self.slots]
        if spellings := [*filter(is_spelling, slots)]:
            wanted = [MONTH, *spellings * is_for_shell, *wanted]
        return {name: self._value(name) for name in wanted}

    def stock_step(
        self, name: str, function: str, options: dict[str, Expression], output: str | None = None
    ) -> Step:
        module, stem, about = _STOCK[function]
        script = f"scripts/{stem}.py"
        self.files[script] = _SCRIPT.format(about=about, module=module, function=function).encode()
        return Step(name, script_use(script, options), output)

    def filling(self, name: str, slotted: str, to: Expression = None) -> Reference:
        """Adds a step that writes a text to a file, or else gives it."""
        options: dict[str, Expression] = {"template": self.add_file(f"templates/{name}", slotted)}
        options |= {"to": to} if to else {}
        step = self.name(f"write the {splitext(name)[0]}")
        output = None if to else self.name(f"{splitext(name)[0]} text")
        self.body.append(
            self.stock_step(step, "fill", options | self.options(SLOT.findall(slotted)), output)
        )
        return Reference(output or "", ("data", "text"))

    def _value(self, name: str) -> Expression:
        if name == MONTH or not is_spelling(name):
            return self.slots.get(name, Reference(name))
        self.spellings.add(name)
        return Reference(DATES, ("data", name))


def script_use(script: str, options: dict[str, Expression], **more: Expression) -> Use:
    arguments = {"skill": Reference(THIS_SKILL), "script": script, "options": options, **more}
    return Use("tool", "run_script", {key: one for key, one in arguments.items() if one})

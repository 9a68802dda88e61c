"""What a chat did, up to one of its replies."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from dabhand.conversations.files import File
from dabhand.figures.handing.checked import Checked
from dabhand.figures.ledger.figure import Figure
from dabhand.runs.schemas import Run
from dabhand_kit.references import REFERENCE
from dabhand_kit.saved.printed import of_records

CODE = {"run_python": "code", "run_shell": "command"}
"""The tools that run the model's own code, and the argument that holds it."""
TEXT_TOOLS = ("write_file", "edit_file")


@dataclass(frozen=True, eq=False)
class Done:
    """One call."""

    number: int
    run: str
    tool: str
    title: str
    arguments: dict[str, Any]
    result: Any
    failed: bool
    has_secret: bool
    is_outside: bool
    """It reaches beyond Dabhand, or asks a model."""
    is_an_effect: bool
    """It matters even if nothing uses its result."""
    inner: Sequence["Done"] = ()
    """The steps of a workflow that it ran."""

    def get(self, key: str) -> Any:
        return self.result.get(key) if isinstance(self.result, dict) else None

    @cached_property
    def text(self) -> str:
        return "\n".join(texts_in(self.arguments))

    @cached_property
    def written(self) -> list[str]:
        if self.inner:
            return [path for one in self.inner for path in one.written]
        if self.tool in (*TEXT_TOOLS, "extract"):
            return [self.get("path") or self.get("file")]
        made = self.get("files") if self.tool not in ("choose_files", "activate_skill") else None
        return [path for path in made if isinstance(path, str)] if isinstance(made, list) else []

    @cached_property
    def printed(self) -> str:
        """Where the model saw references."""
        if self.tool == "extract":
            return of_records(
                {
                    name: found["id"]
                    for name, text in row["values"].items()
                    if (found := REFERENCE.search(text))
                }
                for row in self.get("rows")
            )
        return str(self.get("stdout") or "")


@dataclass(frozen=True)
class Chat:
    run: Run
    """The one whose reply is being saved."""
    today: date
    said: Sequence[str]
    calls: Sequence[Done]
    """Those of every turn so far."""
    answer: str
    """With its references."""
    documents: Mapping[str, File]
    """What was attached, or read from the drive."""
    made: Mapping[str, File]
    figures: Mapping[str, Figure]
    handing: Run
    """The latest that gave the user files, or else `run`."""
    delivered: Sequence[Checked]

    def before(self, call: Done | None) -> list[Done]:
        """Those that went through, latest first. The answer comes after them all."""
        earlier = self.calls[: call.number] if call else self.calls
        return [one for one in reversed(earlier) if not one.failed]

    @cached_property
    def shown(self) -> set[str]:
        """The ids of the figures that the user got."""
        ids = {one.figure for checked in self.delivered for one in checked.traced}
        ids |= {found["id"] for found in REFERENCE.finditer(self.answer)}
        return ids & self.figures.keys()


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)
    elif value is not None:
        yield value if isinstance(value, str) else json.dumps(value)

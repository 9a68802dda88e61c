"""One thing that a person decided, and the sentence that says so."""

import hashlib
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from dabhand.figures.ledger.figure import ValueType
from dabhand.storage.rows import new_id, now
from dabhand.wording import listed, shortened
from dabhand_kit import formulas
from dabhand_kit.reading.fields import Value
from dabhand_kit.references import render

Kind = Literal["correct", "pick", "accept", "leave_out", "prefer", "add", "label", "supply"]

AS_READ = "the values as they were read"
"""The check that stands for whatever `extract` itself doubted."""

_EMPTY = hashlib.sha256().hexdigest()


class Subject(BaseModel):
    """A file's content, or one of the records in it."""

    model_config = ConfigDict(frozen=True)

    file: str
    sha256: str = ""
    part: str = ""

    @property
    def content(self) -> str:
        """Empty files are all alike, so only its name tells one from another."""
        return self.file if self.sha256 in ("", _EMPTY) else self.sha256

    @property
    def key(self) -> tuple[str, str]:
        return self.content, self.part

    @property
    def name(self) -> str:
        return f"{self.file} ({self.part})" if self.part else self.file

    def covers(self, other: "Subject") -> bool:
        return self.content == other.content and self.part in ("", other.part)

    def __str__(self) -> str:
        return f"'{self.file}' ({self.part})" if self.part else f"'{self.file}'"


class Decision(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str = Field(default_factory=new_id)
    at: datetime = Field(default_factory=now)
    kind: Kind
    subjects: tuple[Subject, ...]
    """It holds only where all of these are read. With `prefer`, the first is the one to use."""
    conversation: str
    run: str
    case: str
    purpose: tuple[str, ...] = ()
    """The fields that were required, which tell one kind of request from another."""
    lasting: bool = True
    """Otherwise it only serves the run that follows."""
    field: str = ""
    type: ValueType = "text"
    value: Value | None = None
    was: str | None = None
    text: str = ""
    """The label that was learned, or the check that was accepted."""

    @property
    def words(self) -> str:
        first, field = self.subjects[0], spoken(self.field)
        value = shown(self.type, self.value.value) if self.value else ""
        match self.kind:
            case "correct" if self.was is None:
                return f"A person gave {value} as {field} for {first}."
            case "correct":
                was = shown(self.type, self.was or "")
                return f"A person corrected {field} in {first} from {was} to {value}."
            case "pick":
                return f"A person accepted {value} as {field} in {first}."
            case "accept":
                where = f" in {first}" if len(self.subjects) == 1 else ""
                return f"A person accepted {self.text}{where}."
            case "leave_out":
                return f"A person left out {first}."
            case "prefer":
                return f"A person chose {first} in place of {self.subjects[1]}."
            case "add":
                return f"A person added {listed([str(one) for one in self.subjects])} together."
            case "label":
                return f"A person taught that “{self.text}” means {field}."
            case "supply":
                return f"A person added {first}{f' in place of {self.text!r}' * bool(self.text)}."

    def replaces(self, other: "Decision") -> bool:
        """It is a second thought on the same question."""
        if {self.kind, other.kind} <= {"prefer", "add"} and self.at != other.at:
            return (self.run, self.case) == (other.run, other.case)
        return self._question == other._question

    @property
    def _question(self) -> object:
        subjects = [one.key for one in self.subjects]
        if self.kind == "label":
            return self.field, self.type, self.text.casefold()
        if self.value:
            return subjects, self.field, self.type
        return self.kind, subjects, self.purpose, self.text, self.lasting or self.run


def spoken(field: str) -> str:
    return field.replace("_", " ")


def shown(type: str, value: str) -> str:
    text = render(formulas.scalar(type, value))
    return f"“{shortened(text, 80)}”" if type == "text" else text

"""Every answer that the wizard asks for. Any of them may be unfinished."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from dabhand.authoring.questions import SkillQuestion
from dabhand.authoring.reports.recipe import Recipe
from dabhand.authoring.wizard.customising import Customisation

_ANSWERS = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)
_WORD = (".docx", ".dotx")
_TEMPLATES = {"docx": _WORD, "pdf": _WORD, "xlsx": (".xlsx", ".xltx"), "pptx": (".pptx", ".potx")}


class Deliverable(BaseModel):
    """What a skill gives back, unless it is a report, whose recipe says that."""

    model_config = _ANSWERS

    format: Literal["chat", "docx", "xlsx", "pptx", "pdf"] = "chat"
    description: str = ""

    def suits(self, template: str) -> bool:
        return template.lower().endswith(_TEMPLATES.get(self.format, ()))


class WantedFolders(BaseModel):
    model_config = _ANSWERS

    read: list[str] = []
    write: list[str] = []


class WantedCapabilities(BaseModel):
    """As they were typed. They are checked when the skill is built."""

    model_config = _ANSWERS

    network: list[str] = []
    drive: WantedFolders = WantedFolders()
    secrets: list[str] = []

    def tidied(self) -> Self:
        read, write = distinct(self.drive.read), distinct(self.drive.write)
        return type(self)(
            network=distinct(self.network),
            drive=WantedFolders(read=read, write=write),
            secrets=distinct(self.secrets),
        )


class Blueprint(BaseModel):
    model_config = _ANSWERS

    title: str = ""
    name: str = ""
    """Empty for one that is made from the title."""
    purpose: str = ""
    should_start: list[str] = []
    should_not_start: list[str] = []
    steps: list[str] = []
    notes: str = ""
    questions: list[SkillQuestion] = []
    report: Recipe | None = None
    customisation: Customisation | None = None
    output: Deliverable = Deliverable()
    script_uses: dict[str, str] = {}
    """When each script is to be run, by its path."""
    capabilities: WantedCapabilities = WantedCapabilities()
    asks_first: bool = False

    def having(self, **answers: object) -> Self:
        return self.model_copy(update=answers)

    def tidied(self) -> Self:
        """Without blank rows, repeats and stray spaces: as its skill would give it back."""
        return self.having(
            title=one_line(self.title),
            purpose=_sentence(one_line(self.purpose)),
            should_start=distinct(self.should_start),
            should_not_start=distinct(self.should_not_start),
            steps=[*filter(None, map(_paragraphs, self.steps))],
            notes=_paragraphs(self.notes),
            questions=[one for one in self.questions if one.question.strip()],
            capabilities=self.capabilities.tidied(),
        )


def one_line(text: str) -> str:
    return " ".join(text.replace("\0", "").split())


def distinct(phrases: Iterable[str]) -> list[str]:
    return [*dict.fromkeys(filter(None, map(one_line, phrases)))]


def _sentence(text: str) -> str:
    return text if text[-1:] in ".!?…。" else f"{text}."


def _paragraphs(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.replace("\0", "").splitlines()).strip()

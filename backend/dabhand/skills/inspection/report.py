"""What was learned of a skill without trusting it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from dabhand.skills.packages.needs import Needs

Severity = Literal["high", "medium", "low"]
Kind = Literal[
    "download_and_run",
    "credentials",
    "sending_data",
    "obfuscation",
    "hidden_characters",
    "subversion",
    "binary",
    "unscanned",
]


class Finding(BaseModel):
    kind: Kind
    severity: Severity
    file: str
    line: int
    excerpt: str
    """Short, and with any hidden character spelt out."""
    explanation: str


class Reach(BaseModel):
    """Something beyond the conversation's files that a skill seems to want."""

    model_config = ConfigDict(frozen=True)

    kind: Literal["host", "read", "write", "secret"]
    target: str
    """As a capability names it: a host with any unusual port, a drive folder, or a variable."""
    file: str
    line: int | None = None


class Report(BaseModel):
    findings: list[Finding] = []
    """The gravest first."""
    reaches: list[Reach] = []
    needs: Needs = Needs()


class Attempt(BaseModel):
    kind: Literal["host", "read", "write", "variable", "program", "package"]
    target: str
    file: str | None = None
    """Where `line` is: the script, or another of the skill's files that it calls."""
    line: int | None = None


class ScriptTried(BaseModel):
    script: str
    ending: str
    """How it ended, in a sentence."""
    attempts: list[Attempt]


class Trial(BaseModel):
    scripts: list[ScriptTried]
    reaches: list[Reach]
    """Those of the attempts that a person could grant."""
    notes: list[str]
    """What was not tried, and why."""


class Opinion(BaseModel):
    """A model's. The skill's own text may have swayed it."""

    model: str
    summary: str
    findings: list[Finding]

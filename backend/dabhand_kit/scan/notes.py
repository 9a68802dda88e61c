"""What the scan has learned of one file."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from dabhand_kit.scan.alarms import Alarm

ReachKind = Literal["host", "read", "write", "secret"]


class Finding(NamedTuple):
    alarm: Alarm
    line: int
    column: int = 0
    """Where in a long line the excerpt should be taken."""


class Import(NamedTuple):
    language: Literal["python", "javascript"]
    name: str
    line: int
    optional: bool = False
    """It is inside a `try`."""


class Command(NamedTuple):
    words: tuple[str, ...]
    line: int
    inline: bool = False
    """It stands where instructions may hold things other than commands."""


@dataclass
class Notes:
    findings: list[Finding] = field(default_factory=list)
    reaches: dict[tuple[ReachKind, str], int] = field(default_factory=dict)
    """With the first line of each."""
    imports: list[Import] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)
    variables_set: set[str] = field(default_factory=set)

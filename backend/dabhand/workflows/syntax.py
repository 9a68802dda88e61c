"""A workflow, once parsed."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Reference:
    name: str
    path: tuple[str, ...]
    line: int

    def __str__(self) -> str:
        return ".".join((self.name, *self.path))


Expression = (
    Reference | str | int | float | bool | None | list["Expression"] | dict[str, "Expression"]
)


@dataclass(frozen=True)
class Input:
    name: str
    type: str
    optional: bool
    default: Expression
    question: str | None
    line: int
    offered: tuple[str, ...] = ()
    """What the form lets the user pick from."""


@dataclass(frozen=True)
class Output:
    name: str
    type: str
    source: Reference
    line: int


@dataclass(frozen=True)
class Step:
    name: str
    tool: str
    arguments: dict[str, Expression]
    output: str | None
    line: int


@dataclass(frozen=True)
class Loop:
    item: str
    items: Reference
    most: int
    body: tuple[Step | Loop, ...]
    line: int

    def outputs(self) -> list[str]:
        """After the loop, each is a list with an entry for every time round."""
        inner = (s.outputs() if isinstance(s, Loop) else [s.output] for s in self.body)
        return [name for names in inner for name in names if name]


@dataclass(frozen=True)
class Workflow:
    name: str
    inputs: tuple[Input, ...]
    outputs: tuple[Output, ...]
    body: tuple[Step | Loop, ...]
    reply: Expression


@dataclass(frozen=True)
class Fault:
    line: int
    message: str


class BadWorkflow(Exception):
    def __init__(self, *faults: Fault) -> None:
        self.faults = faults

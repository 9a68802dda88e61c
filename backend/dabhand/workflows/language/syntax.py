"""A workflow, once parsed. Two are equal if they say the same, wherever their words stand."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

THIS_SKILL = "this_skill"


class Place(NamedTuple):
    line: int = 1
    column: int = 1


class Word(str):
    """A name or a key, which remembers where it was written."""

    at: Place


def place_of(thing: object, otherwise: Place) -> Place:
    return thing.at if isinstance(thing, Word | Placed) else otherwise


@dataclass(frozen=True, kw_only=True)
class Placed:
    at: Place = field(default=Place(), compare=False, repr=False)

    @property
    def line(self) -> int:
        return self.at.line


@dataclass(frozen=True)
class Reference(Placed):
    name: str
    path: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ".".join((self.name, *self.path))


@dataclass(frozen=True)
class Template(Placed):
    """f"Dear {name}"."""

    parts: tuple[str | Reference, ...]


@dataclass(frozen=True)
class Comparison(Placed):
    operator: Literal["==", "!=", "<", "<=", ">", ">=", "in", "not in"]
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Logic(Placed):
    """It stops at the first operand that settles it."""

    operator: Literal["and", "or"]
    operands: tuple[Expression, ...]


@dataclass(frozen=True)
class Not(Placed):
    operand: Expression


Constant = str | int | float | bool | None
Formula = Reference | Template | Comparison | Logic | Not
Expression = Constant | Formula | list["Expression"] | dict[str, "Expression"]


@dataclass(frozen=True)
class Input(Placed):
    name: str
    type: str
    optional: bool = False
    """One with a default is optional too."""
    default: Expression = None
    question: str | None = None
    offered: tuple[str, ...] = ()
    """What the form lets the user pick from."""


@dataclass(frozen=True)
class Output(Placed):
    name: str
    type: str
    source: Reference


@dataclass(frozen=True)
class Use(Placed):
    """A call of a tool, or of another skill's workflow."""

    kind: Literal["tool", "skill"]
    name: str
    arguments: dict[str, Expression] = field(default_factory=dict)

    @property
    def skill(self) -> str:
        return skill_name(self.name)


@dataclass(frozen=True)
class Value(Placed):
    """A fallback that calls nothing."""

    value: Expression


Backoff = Literal["fixed", "linear", "exponential"]


@dataclass(frozen=True)
class Retry:
    attempts: int
    """With the first."""
    backoff: Backoff = "fixed"
    delay: float = 1
    """Seconds before the second attempt."""


@dataclass(frozen=True, kw_only=True)
class Part(Placed):
    id: str = field(default="", compare=False, repr=False)
    """Its node in the graph, given by the parser: a step's name, or the like of "if-2"."""


@dataclass(frozen=True)
class Step(Part):
    name: str
    use: Use
    output: str | None = None
    timeout: float | None = None
    """Seconds, for each attempt."""
    retry: Retry | None = None
    fallback: Use | Value | None = None


@dataclass(frozen=True)
class Approval(Part):
    name: str
    message: Expression
    output: str | None = None
    """Is given true or false. Without it, a rejection ends the run."""


@dataclass(frozen=True)
class Set(Part):
    output: str
    value: Expression


@dataclass(frozen=True)
class Loop(Part):
    """Afterwards, each name set inside is a list with an entry for every round."""

    item: str
    items: Expression
    most: int
    body: Block
    is_parallel: bool = False


@dataclass(frozen=True)
class Case(Part):
    condition: Expression
    """That of an `else` is `True`."""
    body: Block


@dataclass(frozen=True)
class If(Part):
    body: tuple[Case, ...]
    """The first whose condition holds is run."""


@dataclass(frozen=True)
class Parallel(Part):
    body: Block
    """Its statements run side by side."""


@dataclass(frozen=True)
class Branch(Part):
    """Statements that keep their order, inside a `Parallel`."""

    body: Block


Statement = Step | Approval | Set | Loop | If | Parallel | Branch
Block = tuple[Statement, ...]


@dataclass(frozen=True)
class Workflow(Placed):
    name: str
    inputs: tuple[Input, ...] = ()
    outputs: tuple[Output, ...] = ()
    body: Block = ()
    reply: Expression = None


def skill_name(written: str) -> str:
    """A workflow may write `research_topic` for the skill `research-topic`."""
    return written.replace("_", "-")


def within(*parts: Statement | Case) -> Iterator[Statement | Case]:
    """These, and all that they hold, in written order."""
    for part in parts:
        yield part
        if not isinstance(part, Step | Approval | Set):
            yield from within(*part.body)


def names_set(*parts: Statement | Case) -> list[str]:
    """By these or anything in them, on any branch."""
    setters = (part for part in within(*parts) if isinstance(part, Step | Approval | Set))
    return list(dict.fromkeys(part.output for part in setters if part.output))


def uses_of(step: Step) -> list[Use]:
    return [step.use, step.fallback] if isinstance(step.fallback, Use) else [step.use]


def expressions_of(part: Statement | Case) -> list[Expression]:
    """Its own, without those of what it holds."""
    match part:
        case Step(fallback=Value(value=value)):
            return [part.use.arguments, value]
        case Step():
            return [use.arguments for use in uses_of(part)]
        case Approval(message=one) | Set(value=one) | Loop(items=one) | Case(condition=one):
            return [one]
    return []


def references(*expressions: Expression) -> Iterator[Reference]:
    for expression in expressions:
        match expression:
            case Reference():
                yield expression
            case Template(parts=parts) | Logic(operands=parts):
                yield from references(*parts)
            case Comparison():
                yield from references(expression.left, expression.right)
            case Not():
                yield from references(expression.operand)
            case list():
                yield from references(*expression)
            case dict():
                yield from references(*expression.values())

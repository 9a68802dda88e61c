"""A workflow as JSON."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from dabhand.workflows.language.limits import MOST_STATEMENTS
from dabhand.workflows.language.syntax import Backoff

Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]
Source = str
"""A value or a condition, as SkillScript writes it."""


class _Part(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        json_schema_serialization_defaults_required=True,
    )


class GraphInput(_Part):
    name: Name
    type: Name
    optional: bool = False
    default: Source | None = None
    question: str | None = None
    offered: list[str] = []


class GraphOutput(_Part):
    name: Name
    type: Name
    source: Source


class GraphRetry(_Part):
    attempts: int
    backoff: Backoff = "fixed"
    delay: float = 1


class GraphAction(_Part):
    """A call of a tool or of a skill, or else a value."""

    tool: str | None = None
    skill: str | None = None
    arguments: dict[str, Source] = {}
    value: Source | None = None


class _Heading(_Part):
    id: str
    kind: Literal["step", "approval", "set", "if", "case", "for", "parallel", "branch"]
    label: str = ""
    line: int = 1
    parent: str | None = None
    depth: int = 0


class GraphNode(GraphAction, _Heading):
    """`value` is what a `set` sets, an approval asks, a loop goes through or a case tests."""

    uses: list[str] = []
    """The names that it reads."""
    output: Name | None = None
    timeout: float | None = None
    retry: GraphRetry | None = None
    fallback: GraphAction | None = None
    item: Name | None = None
    max: int | None = None
    side_by_side: bool = False
    """A loop's rounds overlap, or a step need not wait its turn."""


class GraphEdge(_Part):
    source: str
    target: str
    kind: Literal["order", "data"]
    """`order` joins neighbours in a block, as they are written."""
    names: list[str] = []
    """What passes along it."""


class Graph(_Part):
    version: Literal[1]
    name: str = Field(pattern=r"^[^\W0-9][\w-]*$")
    inputs: list[GraphInput] = []
    outputs: list[GraphOutput] = []
    reply: Source | None = None
    nodes: list[GraphNode] = Field(max_length=2 * MOST_STATEMENTS)  # An `if` makes two.
    """In written order, so that each comes after its parent."""
    edges: list[GraphEdge] = []
    permissions: list[str] = []

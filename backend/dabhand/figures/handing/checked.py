"""What checking a file or an answer against the ledger showed."""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class Placed(BaseModel):
    """A number, and where it stands."""

    model_config = ConfigDict(frozen=True)

    text: str
    place: str
    context: str = ""
    at: dict[str, int | str | list[float]] = {}
    """Where a preview finds its passage."""
    nth: int = 0
    """How often its text comes earlier in that passage."""
    order: int = 0
    """Its position among all the numbers, traced or not."""


class Traced(Placed):
    figure: str
    """Empty for a workbook's formula, which has `formula` and `inputs` instead."""
    kind: Literal["extracted", "given", "computed", "formula"] | None = None
    label: str
    bookmark: int = 0
    """Its position among the file's references, which names its bookmark in a Word file."""
    typed_by_model: list[str] = []
    formula: str = ""
    inputs: list[str] = []


class Untraced(Placed):
    why: Literal["typed", "code", "changed", "added", "unknown"] = "typed"
    """The last three come from verifying: the file is edited, or not one that was made here."""
    reason: str = ""
    """A sentence, where there is more to say."""
    resembles: list[str] = []
    """Figures with the same value. That proves nothing, but may say what was meant."""
    was: Traced | None = None
    """For one that was changed: the figure that stood there."""

    def for_model(self) -> dict[str, object]:
        told = {"text", "place", "context", "reason", "resembles"}
        return self.model_dump(include=told, exclude_defaults=True)


class Checked(BaseModel):
    model_config = ConfigDict(frozen=True)

    traced: list[Traced] = []
    untraced: list[Untraced] = []
    caveats: list[str] = []
    """Where a trace is weaker than it looks."""
    decisions: list[str] = []
    """What a person decided in review."""
    digest: str | None = None
    from_data: bool = False
    """Otherwise it is something like a letter, which has nothing to be traced to."""

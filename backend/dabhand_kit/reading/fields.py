"""What to look for in a document, and what was found."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Place:
    """Where a person pointed: at a cell by its row's label, its column's heading or both, or at
    what stands between some words."""

    row: str = ""
    column: str = ""
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class Field:
    name: str
    type: Literal["number", "date", "text", "list"]
    description: str = ""
    labels: tuple[str, ...] = ()
    """What documents call it. The name is always tried as well."""
    required: bool = True
    whole: bool = False
    """A count, so that "1.387" can only be 1387."""
    of_range: Literal["first", "last"] | None = None
    """Which day to take where a date's label stands before a range of days."""
    columns: tuple["Field", ...] = ()
    """The fields of each record in a list."""
    thousands: bool = False
    """It never has three decimals, so "1,387" is 1387, though "13.5" is read too."""
    places: tuple[Place, ...] = ()

    @property
    def spoken(self) -> str:
        return self.name.replace("_", " ")


@dataclass(frozen=True)
class Value:
    value: str
    """A plain decimal ("1387", "-3.4"), an ISO date, or text."""
    locator: str
    quote: str
    ocr: bool = False
    rounded: bool = False
    """It was written as "1.2k" or the like."""
    cell: int | None = field(default=None, compare=False)
    """Which of its line's cells holds it, where that is known."""


@dataclass(frozen=True)
class Records:
    rows: tuple[dict[str, Value], ...]


@dataclass(frozen=True)
class Doubt:
    """The document speaks of the field, but no one value can be taken."""

    reason: str
    """Follows the file's name: "gives two values for tickets (1,204 and 1,240)."."""
    labelled: bool = True
    """False where the field's words only occur in passing, as they may in an unrelated file."""
    disputed: bool = False
    """The document itself gives different values under the same label. No model can settle that."""
    candidates: tuple[Value, ...] = ()
    """What it may be, for a person to choose from."""


Finding = Value | Records | Doubt

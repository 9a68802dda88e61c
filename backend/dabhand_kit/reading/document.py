"""A file of any format, as lines that each know where they stand."""

from dataclasses import dataclass
from typing import Literal

CELL_SEPARATOR = " | "

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of a page or picture as it is shown."""


@dataclass(frozen=True)
class Line:
    """A paragraph, a line of text, or a table's row with its cells joined by `CELL_SEPARATOR`."""

    locator: str
    """Where a person would look: "table 1, row 2", "sheet Summary, row 4", "page 2, line 7"."""
    text: str
    cells: tuple[str, ...] = ()
    table: int | None = None
    """Rows of one table share a number."""
    heading: bool = False
    after_gap: bool = False
    """A blank line or row came before it. Blank ones are not kept."""
    ocr: bool = False
    """It was recognised in a scan or a picture."""
    box: Box | None = None
    """Where OCR found it."""
    level: int = 0
    """A heading's depth, where 1 is the top and 0 is not known."""
    indent: int = 0
    """How many lists a word processor's list item is inside, besides its own."""


@dataclass(frozen=True)
class DateOrder:
    """How dates in digits are written: 11/13/2026 has the mark "/" and the month first."""

    mark: str
    month_first: bool


@dataclass(frozen=True)
class Document:
    format: str
    lines: tuple[Line, ...]
    name: str = ""
    usual_orders: tuple[DateOrder, ...] = ()
    """What the documents that are read with this one agree on. Its own evidence comes first."""
    usual_mark: Literal[".", ","] | None = None
    """Their decimal mark."""
    usual_months: tuple[int, ...] = ()
    """The months that they date in full, counted from January of the year 0."""
    unread: tuple[str, ...] = ()
    """Why parts of it, such as a locked attachment, were not read. Each follows the file's name."""


class Unreadable(Exception):
    """The message follows the file's name: "is cut short or damaged. Save it again."."""


class NotADocument(Unreadable):
    """A picture, a recording or the like: nothing is wrong with it, but it has no text."""

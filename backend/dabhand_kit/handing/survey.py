"""A file of any format as its reader sees it, and what is to be written into it.

Each format's module has `survey(content) -> Survey` and `fill(content, filling) -> bytes`.
"""

from dataclasses import dataclass, field

DIGEST = "DabhandDigest"
"""The name of the property that holds a file's digest."""
SOURCES = "Sources"
"""What the passages of our own list of sources stand `under`."""


@dataclass(frozen=True)
class Claim:
    """Words that their maker wrote out, and says are a figure. The server checks that."""

    start: int
    end: int
    reference: str


@dataclass(frozen=True)
class Draws:
    """What a workbook's formula takes its result from."""

    areas: tuple[tuple[str, int, int, int, int], ...] = ()
    """Each is a sheet, and its left, top, right and bottom."""
    names: tuple[str, ...] = ()
    """Of figures that stand in the formula itself. Each is a passage, with `at` as `{name}`."""
    constants: tuple[str, ...] = ()
    opaque: bool = False
    """It also draws on what cannot be followed: another file, or a place that it works out."""
    forced: bool = False
    """Its result is what was typed into it, whatever the cells hold."""


@dataclass(frozen=True)
class Passage:
    """A paragraph, a table's cell, or one value of a chart."""

    text: str
    place: str
    """Where a person would look: "table 1, row 2", "sheet Spend, B4", "slide 3, title"."""
    at: dict[str, int | str | list[float]] = field(default_factory=dict)
    """Where a preview finds it, in the format's own terms."""
    under: str = ""
    """The heading, sheet or slide that it stands under."""
    row: tuple[str, ...] = ()
    """For a cell: the words of the other cells in its row. For a chart's value: its category."""
    column: str = ""
    """For a cell: its column's heading. For a chart's value: its series."""
    value: str | None = None
    """The plain decimal behind `text`, where the format keeps one: 0.125 for "13%"."""
    formula: str = ""
    """A workbook cell's. Then `text` and `value` are its result."""
    saved: str = ""
    """The result that the file shows until it is calculated again, if that is another number."""
    draws: Draws | None = None
    claims: tuple[Claim, ...] = ()
    counted: bool = False
    """Its numbers are no figures: it is a page number, a date cell, or our own list of sources."""


@dataclass(frozen=True)
class Survey:
    passages: list[Passage]
    """In reading order. Filling a file in keeps their order and places."""
    digest: str | None = None


@dataclass(frozen=True)
class Filled:
    text: str
    type: str
    """"number", "date" or "text"."""
    value: str
    """A plain decimal, an ISO date, or the text."""
    format: str


@dataclass(frozen=True)
class Filling:
    references: dict[str, Filled]
    """By each reference as it was written."""
    digest: str | None
    cited: dict[str, list[tuple[str, str]]]
    """By source file: what was read, and where."""
    notes: list[str]
    """What a person decided, and where a trace is weaker than it looks."""

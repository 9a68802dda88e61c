"""What a recipe is made of. Stored skills hold these, so a key may be added but never changed."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from dabhand_kit.formulas import Scalar
from dabhand_kit.reading.fields import Place
from dabhand_kit.references import render

Period = Literal["day", "week", "month", "quarter", "year"]
ValueKind = Literal["number", "count", "precise", "date", "month", "text"]
"""In a "number" or a "count", 1,204 and 1.204 have thousands. A "precise" one may have three
decimals. A "month" is written with no day: March 2026."""
Fill = Literal[
    "title", "period", "today", "report", "total", "value", "table", "chart", "group", "answer",
    "nothing", "itself",
]  # fmt: skip

FOR_THE_REPORT = re.compile(r"(?:the )?(?:report|body|content|text)(?: (?:goes )?here)?", re.I)
"""The name of a placeholder that stands for the whole report."""


@dataclass(frozen=True)
class ReportValue:
    """Something to read: once from each document, or from each row of a table in it."""

    id: str
    """Also its field's name in `extract`, so it is words that a document might use."""
    name: str
    kind: ValueKind = "number"
    labels: tuple[str, ...] = ()
    places: tuple[Place, ...] = ()
    is_column: bool = False
    beside: tuple[str, ...] = ()
    """A column's neighbours in the sample, which tell its table from others."""
    unit: str = ""
    required: bool = True
    of_range: Literal["first", "last"] | None = None

    @property
    def is_number(self) -> bool:
        return self.kind in ("number", "count", "precise")

    @property
    def is_dated(self) -> bool:
        return self.kind in ("date", "month")

    def shown(self, read: Scalar) -> str:
        """As the wizard shows what a sample has for it."""
        if isinstance(read, Decimal):
            return render(read, ",.2f" if self.kind == "number" and read % 1 else "")
        return render(read, "month" if self.kind == "month" else "")


@dataclass(frozen=True)
class ReportTotal:
    id: str
    name: str
    how: Literal["sum", "mean", "count", "lowest", "highest", "ratio", "percentage"] = "sum"
    of: str = ""
    """A value's id. Without one, a count is of documents or rows."""
    over: str = ""
    """What a ratio or a percentage divides by: the sum of this value."""


@dataclass(frozen=True)
class ReportGroup:
    by: str
    per: Period | None = None
    """For a date. Without one, whichever suits the dates of each run."""
    chart: Literal["bar", "line", "pie", "none"] = "bar"
    charted: str = ""
    """A total's id. Without one, the first few are drawn."""


@dataclass(frozen=True)
class ReportCheck:
    kind: Literal["range", "not_above", "unique"]
    of: str = ""
    other: str = ""
    """What it must not be above, or what it must be unique together with."""
    least: float | None = None
    most: float | None = None


@dataclass(frozen=True)
class ReportBlank:
    """A placeholder in the template."""

    name: str
    fill: Fill = "itself"
    of: str = ""
    """A total's id, or for a "value", "table", "chart" or "group" a value's."""
    row: int | None = None
    """Those in one row of a table share a number. With a "group", it repeats for each."""
    has_unit: bool = False
    """A currency's sign stands before it."""
    is_added: bool = False
    """Dabhand put it at the end, in case the template's own leave the report no place."""

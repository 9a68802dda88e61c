"""A value for each row of a table: a column's, or one that is worked out from several."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from functools import cached_property

from dabhand.figures.ledger.source_tables.contents import Cell, Kind
from dabhand.wording import shortened
from dabhand_kit import formulas
from dabhand_kit.formulas import BadFormula
from dabhand_kit.reading.numbers import sole_number

_SECONDS_A_DAY = 86_400


@dataclass(frozen=True)
class Series:
    name: str
    kind: Kind
    values: Sequence[Cell]
    why_text: str = ""

    @cached_property
    def rows_by_key(self) -> dict[Cell, list[int]]:
        rows = defaultdict(list)
        for index, value in enumerate(self.values):
            rows[key_of(value)].append(index)
        return dict(rows)

    @cached_property
    def unreadable(self) -> frozenset[int]:
        if self.kind == "text":
            return frozenset()
        return frozenset(n for n, value in enumerate(self.values) if isinstance(value, str))

    @cached_property
    def is_empty(self) -> bool:
        return all(value is None for value in self.values)

    def require(self, *kinds: Kind) -> None:
        if self.kind in kinds or self.is_empty:
            return
        wanted = " or ".join(f"{kind}s" for kind in kinds)
        texts = [str(value) for value in self.values if value is not None]
        odd = next((text for text in texts if not sole_number(text)), texts[0])
        said = f"'{self.name}' does not hold {wanted}: it has “{shortened(odd, 40)}”."
        if formulas.duration(odd, "hours") is not None:
            raise BadFormula(f"{said} For durations, take its .hours(), .minutes() or .seconds().")
        raise BadFormula(self.why_text or said)


def key_of(value: Cell) -> Cell:
    """What two cells share if they count as the same: case and the time of day do not matter."""
    if isinstance(value, datetime):
        return value.date()
    return value.casefold() if isinstance(value, str) else value


def moment_of(day: date) -> datetime:
    return day if isinstance(day, datetime) else datetime.combine(day, time.min)


def durations(name: str, unit: str, texts: Series) -> Series:
    """What is not written as 01:30:00 is unreadable."""

    def value(cell: Cell) -> Cell:
        if cell is None:
            return None
        return str(cell) if (read := formulas.duration(str(cell), unit)) is None else read

    return Series(name, "number", [*map(value, texts.values)])


def combined(name: str, operator: str, parts: Sequence[Series]) -> Series:
    """A blank in any part makes a blank, and what is unreadable stays so."""
    between_dates = operator == "difference" and any(part.kind == "date" for part in parts)
    for part in parts:
        part.require("date" if between_dates else "number")

    def value(cells: tuple[Cell, ...]) -> Cell:
        if odd := [cell for cell in cells if isinstance(cell, str)]:
            return odd[0]
        if len(known := [cell for cell in cells if cell is not None]) < len(cells):
            return None
        match known:
            case [date() as later, date() as earlier]:
                seconds = (moment_of(later) - moment_of(earlier)).total_seconds()
                return Decimal(int(seconds)) / _SECONDS_A_DAY
            case [_, 0] if operator == "quotient":
                return "a division by zero"
        return formulas.apply(operator, known)

    return Series(name, "number", [*map(value, zip(*(p.values for p in parts), strict=True))])

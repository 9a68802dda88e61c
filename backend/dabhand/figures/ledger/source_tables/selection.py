"""Some rows of one or more source tables, and what can be worked out from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property

from dabhand.figures.ledger.source_tables.contents import Cell, Kind
from dabhand.figures.ledger.source_tables.loaded import Loaded
from dabhand.figures.ledger.source_tables.periods import PERIODS, period_of
from dabhand.figures.ledger.source_tables.series import key_of, moment_of
from dabhand.figures.ledger.words import in_words
from dabhand.wording import counted, listed
from dabhand_kit import formulas
from dabhand_kit.formulas import BadFormula, Formula, Scalar

EVERY_ROW = ["rows"]
"""What a count of rows is `of`."""

_MOST_GROUPS = 2000


@dataclass(frozen=True)
class Selection:
    """Its methods raise `BadFormula`."""

    tables: Sequence[Loaded]
    where: list[Formula]

    @cached_property
    def rows(self) -> list[list[int]]:
        return [table.select(self.where) for table in self.tables]

    def cells(self, of: Formula, *kinds: Kind) -> Iterator[tuple[int, int, Cell]]:
        """With each one's table and row, by index. With `kinds`, all must be readable as one."""
        found = [table.series(of) for table in self.tables]
        for number, (table, series) in enumerate(zip(self.tables, found, strict=True)):
            if kinds:
                series.require(*kinds)
                series.require(next((s.kind for s in found if not s.is_empty), series.kind))
                table.require_readable(of, set(self.rows[number]))
            yield from ((number, row, series.values[row]) for row in self.rows[number])

    def measure(self, name: str, of: Formula) -> tuple[Scalar, str]:
        """With a sentence on the blanks that it leaves out."""
        if name == "width":
            return Decimal(len(self.tables[0].contents.columns)), ""
        if name == "count" and of == EVERY_ROW:
            return Decimal(sum(map(len, self.rows))), ""
        kinds: tuple[Kind, ...] = ("number", "date") if name in ("smallest", "largest") else ()
        if name in ("sum", "mean", "median"):
            kinds = ("number",)
        if kinds:
            self._require_one_unit(of)
        cells = [cell for _, _, cell in self.cells(of, *kinds)]
        values, said = [cell for cell in cells if cell is not None], in_words(of, {})
        if name == "count":
            return Decimal(len(values)), ""
        blanks = len(cells) - len(values)
        rows = f"{counted(blanks, 'row')} with a blank in {' or '.join(formulas.columns(of))}"
        note = f"{rows} {'is' if blanks == 1 else 'are'} left out."
        return _measured(name, values, said, bool(cells)), note * bool(blanks)

    def groups(self, of: Formula, per: str | None) -> list[tuple[str, Formula]]:
        """Each one's key, and the condition that gives its rows."""
        if per is not None and per not in PERIODS:
            raise BadFormula(f"`per` must be one of: {', '.join(PERIODS)}.")
        is_dated = per or any(table.series(of).kind == "date" for table in self.tables)
        kinds: tuple[Kind, ...] = ("date",) if is_dated else ()
        spelled: dict[Cell, Cell] = {}
        for _, _, cell in self.cells(of, *kinds):
            spelled.setdefault(key_of(cell), cell)
        ordered = sorted((isinstance(key, str), key) for key in spelled if key is not None)
        keys = dict.fromkeys(_name_of(spelled[key], per or "day") for _, key in ordered)
        if len(keys) > _MOST_GROUPS:
            raise BadFormula(
                f"That is {len(keys):,} groups, and {_MOST_GROUPS:,} is the most. Filter it first."
            )
        groups: list[tuple[str, Formula]] = [(key, ["==", of, ["value", key]]) for key in keys]
        return groups + [("(blank)", ["blank", of])] * (None in spelled)

    def ordered(self, by: Formula, descending: bool) -> list[tuple[int, int]]:
        """Each one's table and row. Those that are blank have no place in the order."""
        self._require_one_unit(by)
        cells = [found for found in self.cells(by, "number", "date") if found[2] is not None]
        cells.sort(key=lambda found: _magnitude(found[2]), reverse=descending)
        return [(table, row) for table, row, _ in cells]

    def _require_one_unit(self, of: Formula) -> None:
        used = [table for table, rows in zip(self.tables, self.rows, strict=True) if rows]
        for name in formulas.columns(of):
            files = {unit: table.file for table in used if (unit := table.column(name).unit)}
            if len(files) > 1:
                each = listed([f"{unit} in '{file}'" for unit, file in files.items()])
                raise BadFormula(f"'{name}' is in {each}. Open those of each unit by themselves.")


def _measured(name: str, values: list[Scalar], said: str, has_rows: bool) -> Scalar:
    if name == "distinct":
        return Decimal(len({v.casefold() if isinstance(v, str) else v for v in values}))
    if name == "sum" and not has_rows:
        return Decimal(0)
    if not values:
        raise BadFormula(
            f"None of these rows has a value for {said}, so there is no {name}: a blank is not "
            "zero. Check the column's .count() first, or filter by .notna()."
        )
    if isinstance(values[0], date):
        return (max if name == "largest" else min)(values, key=_magnitude)
    return formulas.apply(name, values)


def _magnitude(cell: Cell) -> Decimal:
    if isinstance(cell, date):
        return Decimal((moment_of(cell) - moment_of(date.min)).total_seconds())
    return formulas.number(cell)


def _name_of(cell: Cell, per: str) -> str:
    if isinstance(cell, date):
        return period_of(cell, per)
    return f"{cell:f}" if isinstance(cell, Decimal) else str(cell)

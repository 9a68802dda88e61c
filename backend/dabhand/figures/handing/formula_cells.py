"""Which of a workbook's formulas are traced: those that draw on traced numbers alone."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from dabhand.figures.ledger.source_tables.contents import letters
from dabhand_kit.handing.survey import Draws, Passage

_Node = int | tuple[str, int, int, int]
"""A passage's index, or a run of a column's cells: its sheet, its column, and a slice of it."""

_NUMBER = re.compile(r"\W*\d[\d.,\s]*\W*")
_CELL = re.compile(r"(?<![\w.])\$?[A-Z]{1,3}\$?\d+\b(?!\()|\s")
_MOST_CONSTANTS = 5


@dataclass(frozen=True)
class FormulaCell:
    traced: bool
    inputs: list[str]
    """As a person reads them: "Sales!B2:B9"."""
    typed_by_model: list[str]
    """The constants in it, and in the formulas beneath it."""


@dataclass(frozen=True)
class _Basis:
    sound: bool = True
    grounded: bool = False
    """Something that is written in a cell lies beneath it."""
    constants: tuple[str, ...] = ()


def judge_formulas(
    passages: Sequence[Passage],
    sound: Container[int],
    templates: Iterable[Passage] = (),
    is_given: Callable[[str], bool] = lambda constant: False,
) -> dict[int, FormulaCell]:
    """By index, each formula that shows a figure.

    `sound` has the index of each passage whose number is traced or given. `templates` are the
    passages of the user's own workbooks, and `is_given` knows the numbers in the user's words.
    """
    formulas = {index: one.draws for index, one in enumerate(passages) if one.draws}
    theirs = {_shape(one.formula) for one in templates if one.formula}
    graph = _Graph(passages, formulas)
    bases: dict[_Node, _Basis] = {}
    for node in graph.in_order():
        basis = _joined([bases[part] for part in graph.parts.get(node, ())])
        if isinstance(node, int) and (draws := formulas.get(node)):
            is_theirs = _shape(passages[node].formula) in theirs
            typed = [one for one in draws.constants if not (is_theirs or is_given(one))]
            basis = _of_formula(passages[node], draws, basis, typed)
        elif isinstance(node, int):
            basis = _Basis(node in sound or not _is_figure(passages[node]), grounded=True)
        bases[node] = basis
    cells = {}
    for index, draws in formulas.items():
        passage, basis = passages[index], bases.get(index, _Basis(sound=False))
        is_idle = basis.sound and not basis.grounded
        if not (passage.counted or is_idle) and re.search(r"\d", passage.text):
            inputs = [_written(area, passage.at.get("sheet")) for area in draws.areas]
            cells[index] = FormulaCell(basis.sound, [*inputs, *draws.names], [*basis.constants])
    return cells


class _Graph:
    """A range is made of halves of columns, which ranges share, so it costs few links."""

    def __init__(self, passages: Sequence[Passage], formulas: dict[int, Draws]) -> None:
        self._sheets: dict[str, dict[int, list[tuple[int, int]]]] = defaultdict(dict)
        named = {}
        for index, passage in enumerate(passages if formulas else ()):
            match passage.at:
                case {"sheet": str(sheet), "row": int(row), "column": int(column)}:
                    self._sheets[sheet].setdefault(column, []).append((row, index))
                case {"name": str(name)}:
                    named[name] = index
        for columns in self._sheets.values():
            for cells in columns.values():
                cells.sort()
        self._count = len(passages)
        self.parts: dict[_Node, list[_Node]] = {}
        for index, draws in formulas.items():
            covered = [node for area in draws.areas for node in self._cover(*area)]
            self.parts[index] = covered + [named[name] for name in draws.names if name in named]

    def in_order(self) -> Iterator[_Node]:
        """Parts first. What is in a cycle, or rests on one, never comes."""
        sorter = TopologicalSorter(self.parts)
        with suppress(CycleError):
            sorter.prepare()
        while ready := sorter.get_ready():
            yield from ready
            sorter.done(*ready)

    def _cover(self, sheet: str, left: int, top: int, right: int, bottom: int) -> Iterator[_Node]:
        columns = self._sheets[sheet]
        for column in range(left, right + 1) if right - left < len(columns) else columns:
            cells = columns.get(column, []) if left <= column <= right else []
            start, end = bisect_left(cells, (top, 0)), bisect_right(cells, (bottom, self._count))
            while start < end:
                size = 1 << (end - start).bit_length() - 1
                size = min(size, start & -start or size)
                yield self._run(sheet, column, start, size)
                start += size

    def _run(self, sheet: str, column: int, start: int, size: int) -> _Node:
        if size == 1:
            return self._sheets[sheet][column][start][1]
        if (node := (sheet, column, start, start + size)) not in self.parts:
            half = size // 2
            self.parts[node] = [self._run(sheet, column, at, half) for at in (start, start + half)]
        return node


def _of_formula(passage: Passage, draws: Draws, beneath: _Basis, typed: list[str]) -> _Basis:
    grounded = beneath.grounded or len(typed) < len(draws.constants) or passage.counted
    is_nothing = passage.value == "0" or not re.search(r"\d", passage.text)
    is_typed = not (grounded or is_nothing) or (draws.forced and bool(typed))
    own = _Basis(not (is_typed or draws.opaque), grounded, tuple(typed))
    return _joined([own, beneath])


def _joined(bases: list[_Basis]) -> _Basis:
    constants = dict.fromkeys(one for basis in bases for one in basis.constants)
    return _Basis(
        all(basis.sound for basis in bases),
        any(basis.grounded for basis in bases),
        tuple(constants)[:_MOST_CONSTANTS],
    )


def _is_figure(passage: Passage) -> bool:
    """A formula can take text such as "6,224" for a number, but not "Unit 4"."""
    is_number = passage.value is not None or bool(_NUMBER.fullmatch(passage.text[:40]))
    return is_number and not passage.counted


def _shape(formula: str) -> str:
    """A formula is the same one when it is filled down, or rows are put in above it."""
    return _CELL.sub("", formula.upper())


def _written(area: tuple[str, int, int, int, int], own_sheet: object) -> str:
    sheet, left, top, right, bottom = area
    ends = dict.fromkeys([f"{letters(left)}{top}", f"{letters(right)}{bottom}"])
    return f"{sheet}!" * (sheet != own_sheet) + ":".join(ends)

"""Calculating a workbook, saving it, and saying what is wrong in it."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

from book import Book
from dabhand_kit.workbook.calculation import FOLLOWS_ANOTHER, MISWRITTEN, Problem, calculate
from dabhand_kit.workbook.engine import KINDS
from settling import settle_texts
from widths import fit_columns

_MOST_PROBLEMS = 15


def save(book: Book, target: Path) -> dict[str, Any]:
    """Raises `ValueError`, and then writes nothing."""
    settle_texts(book)
    fit_columns(book)
    package = book.package()
    book.claims.write(package)
    ending = target.suffix.lower()
    if ending not in KINDS:
        raise ValueError(f"The name '{target}' must end in one of: {', '.join(KINDS)}.")
    if package.linked(package.main, "vbaProject") and not ending.endswith("m"):
        raise ValueError("The workbook has macros. To keep them, give a name that ends in .xlsm.")
    package.kind = KINDS[ending]
    for pivot in package.trees("pivotCacheDefinition+xml"):
        pivot.set("refreshOnLoad", "1")
        book.notes.append("Pivot tables show their old numbers until Excel opens the file.")
    content, problems = calculate(package.to_bytes())
    for problem in problems:
        # Excel would call the whole file damaged.
        if problem.reason == MISWRITTEN and any(
            problem.sheet == s and problem.cell in a.addresses() for s, a in book.written
        ):
            raise ValueError(f"{described([problem])[0]}.")
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(content)
    notes = [*dict.fromkeys(book.notes)]
    return {"workbook": str(target), "problems": described(problems), "notes": notes}


def described(problems: Iterable[Problem]) -> list[str]:
    """One line for each column's fault, with causes before their effects."""

    def kind(problem: Problem) -> tuple[bool, str, str, str]:
        column = problem.cell.rstrip("0123456789")
        return problem.reason == FOLLOWS_ANOTHER, problem.sheet, column, problem.reason

    lines = []
    for _, (first, *others) in groupby(sorted(problems, key=kind), kind):
        more = f" (and {len(others):,} more in its column)" * bool(others)
        lines.append(
            f"{first.sheet}!{first.cell}{more} has {first.formula[:200]}, but {first.reason}"
        )
    left_out = len(lines) - _MOST_PROBLEMS
    return lines[:_MOST_PROBLEMS] + [f"There are {left_out:,} more."] * (left_out > 0)

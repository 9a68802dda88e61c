"""What is said of a source table to whoever has opened it, so that they need not read it."""

from collections import Counter
from collections.abc import Sequence

from dabhand.figures.ledger.source_tables.contents import Column
from dabhand.figures.ledger.source_tables.loaded import Loaded
from dabhand.figures.ledger.source_tables.series import key_of
from dabhand.wording import counted, listed, shortened
from dabhand_kit.formulas import Formula
from dabhand_kit.names import key

_MOST_SHOWN = 8


def headings(tables: Sequence[Loaded]) -> list[str]:
    """Those that all of them have."""
    others = [{key(column.name) for column in table.contents.columns} for table in tables]
    first = tables[0].contents.columns
    return [column.name for column in first if all(key(column.name) in one for one in others)]


def describe(tables: Sequence[Loaded]) -> str:
    rows = sum(len(table.contents.rows) for table in tables)
    places = [f"{table.file} ({table.contents.area([])})" for table in tables]
    lines = [
        f"- {name}: {_gist([table.column(name) for table in tables])}" for name in headings(tables)
    ]
    return "\n".join([f"{counted(rows, 'row')} in {listed(places)}", *lines])


def notes_on(table: Loaded, shared: Sequence[str] | None = None) -> list[str]:
    contents, notes = table.contents, []
    if numbers := [str(number) for number in contents.left_out]:
        said = f"Rows {listed(numbers)} of '{table.file}' are totals or remarks, and are"
        if len(numbers) == 1:
            said = f"Row {numbers[0]} of '{table.file}' is a total or a remark, and is"
        notes.append(f"{said} not counted.")
    if not contents.is_headed:
        notes.append(f"'{table.file}' seems to have no headings, so its columns were numbered.")
    known = {key(name) for name in shared or ()}
    if shared is not None and (
        own := [c.name for c in contents.columns if key(c.name) not in known]
    ):
        notes.append(f"'{table.file}' has {listed(own)}, which some of the other files lack.")
    return notes


def misses(tables: Sequence[Loaded], test: Formula) -> list[str]:
    """Words that a condition asks for and no row has, which are most likely misspelt."""
    match test:
        case ["and" | "or" | "not", *parts]:
            return [note for part in parts for note in misses(tables, part)]
        case ["==" | "!=" | "in", ["column", name] as of, *values]:
            found = [table.series(of) for table in tables]
            return [
                f"No row has {name} “{text}”. It has {_gist([t.column(name) for t in tables])}."
                for kind, text, *_ in values
                if kind == "value"
                and all(s.kind == "text" and key_of(text) not in s.rows_by_key for s in found)
            ]
    return []


def _gist(columns: Sequence[Column]) -> str:
    if question := next((column.question for column in columns if column.question), ""):
        return f"unclear. {question}"
    cells = Counter(cell for column in columns for cell in column.by_row)
    blanks = cells.pop(None, 0)
    texts = [shortened(cell, 40) for cell, _ in cells.most_common() if isinstance(cell, str)]
    kind = next((column.kind for column in columns if column.kind != "text"), "text")
    if kind == "text":
        said = f"text, {len(texts):,} different: {listed([*map(repr, texts)], _MOST_SHOWN)}"
    else:
        is_percent = any(column.unit == "%" for column in columns)
        sample = next(cell for cell in cells if not isinstance(cell, str))
        said = f"{'percentages, as fractions' if is_percent else f'{kind}s'}, such as {sample}"
        said += f"; unreadable: {listed([*map(repr, texts)], 3)}" * bool(texts)
    return (said + f"; {blanks:,} blank" * bool(blanks)) if cells else "all blank"

"""A CSV or TSV file. Only the cells that hold a reference are written anew."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from dabhand_kit.handing.grids import Entry, settings_of
from dabhand_kit.handing.survey import Filled, Filling, Passage, Survey
from dabhand_kit.reading.formats.delimited import delimiter_of
from dabhand_kit.reading.formats.text import decode, encoding_of
from dabhand_kit.references import REFERENCE

_BOM = "\ufeff"
_NUMBER = re.compile(
    r"[-+]?(?:0|[1-9]\d*)(?:(?P<mark>[.,])(?P<places>\d+))?(?:[eE][-+]\d\d?|(?P<percent>%))?"
)
_FORMULA_SIGNS = tuple("=+-@\t\r")


@dataclass(frozen=True, slots=True)
class _Field:
    row: int
    column: int
    text: str
    start: int
    end: int


class _Table:
    def __init__(self, content: bytes) -> None:
        """Raises `Unreadable`."""
        self.text = decode(content)
        self.delimiter = delimiter_of(REFERENCE.sub("figure", self.text))
        self.fields = [field for field in self._split() if field.text.strip()]
        numbers = filter(None, (_NUMBER.fullmatch(field.text.strip()) for field in self.fields))
        marks = [found["mark"] for found in numbers if len(found["places"] or "123") != 3]
        # Spreadsheets part cells with semicolons where the comma is taken.
        usual = ",." if self.delimiter == ";" else ".,"
        self.mark = max(usual, key=marks.count)

    def value_of(self, text: str) -> str | None:
        found = _NUMBER.fullmatch(text.strip())
        if not found or found["mark"] not in (None, self.mark):
            return None
        value = Decimal(found[0].rstrip("%").replace(",", "."))
        return f"{value.scaleb(-2 * bool(found['percent'])).normalize():zf}"

    def _split(self) -> Iterator[_Field]:
        """Code that joins cells by hand does not quote the comma in {{f17:,.2f}}."""
        mark = re.escape(self.delimiter)
        pattern = re.compile(
            rf'(?P<cell> *"(?P<quoted>(?:[^"]|"")*+)" *|(?:{REFERENCE.pattern}|[^{mark}\r\n])*+)'
            rf"(?P<end>{mark}|\r\n?|\n|\Z)"
        )
        row = column = 1
        for found in pattern.finditer(self.text):
            text = found["cell"] if found["quoted"] is None else found["quoted"].replace('""', '"')
            yield _Field(row, column, text, *found.span("cell"))
            row, column = (row, column + 1) if found["end"] == self.delimiter else (row + 1, 1)


def survey(content: bytes) -> Survey:
    table = _Table(content)
    entries = [Entry(f.row, f.column, f.text, table.value_of(f.text)) for f in table.fields]
    return Survey(
        [
            Passage(
                entry.text,
                f"row {entry.row}, column {entry.column}",
                at={"row": entry.row, "column": entry.column},
                row=setting.row,
                column=setting.column,
                value=entry.value,
                counted=setting.counted,
            )
            for entry, setting in zip(entries, settings_of(entries), strict=True)
        ]
    )


def fill(content: bytes, filling: Filling) -> bytes:
    table, encoding = _Table(content), encoding_of(content)
    pieces, done = [_BOM * content.decode(encoding, errors="replace").startswith(_BOM)], 0
    for field in table.fields:
        if REFERENCE.search(field.text):
            text = _filled(field.text, filling, table.mark)
            was_quoted = table.text[field.start] == '"'
            if was_quoted or any(sign in text for sign in (table.delimiter, '"', "\r", "\n")):
                text = '"' + text.replace('"', '""') + '"'
            pieces += [table.text[done : field.start], text]
            done = field.end
    if not done:
        return content
    text = "".join([*pieces, table.text[done:]])
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        # Excel knows UTF-8 by its mark.
        return text.encode("utf-8-sig")


def _filled(written: str, filling: Filling, mark: str) -> str:
    if REFERENCE.fullmatch(written.strip()):
        figure = filling.references[written.strip()]
        if figure.type == "number":
            return _plain(figure).replace(".", mark)
        if figure.type == "date" and not figure.format:
            return figure.value
    text = REFERENCE.sub(lambda found: filling.references[found[0]].text, written) or " "
    return "'" * (text.startswith(_FORMULA_SIGNS) and not _NUMBER.fullmatch(text)) + text


def _plain(figure: Filled) -> str:
    """Rounded only as its reference asks, or to the 15 digits that a spreadsheet keeps."""
    if figure.format.strip("+, "):
        return figure.text.replace(",", "").removeprefix("+")
    value = Decimal(figure.value)
    return f"{Decimal(f'{value:.15g}') if value % 1 else value:zf}"

"""What a file says beyond a recipe's values: its title, its currency, and whose it is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from dabhand_kit.names import key
from dabhand_kit.reading.dates import MONTH_NAME, dates_in
from dabhand_kit.reading.document import Line, Unreadable
from dabhand_kit.reading.formats.members import content_at
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.reading.rules.labels import words
from dabhand_kit.reading.rules.values import looks_like_value
from dabhand_kit.reports.labels import labelled_in
from dabhand_kit.reports.usage import is_an_identifier

_CURRENCY_LABEL = r"currency(?: code)?|ccy|währung|devise|moneda|valuta"
_HEADS_CURRENCIES = re.compile(rf"(?:{_CURRENCY_LABEL}):?", re.IGNORECASE)
_NAMES_A_CURRENCY = re.compile(
    rf"\b(?:(?:{_CURRENCY_LABEL})\s?[:|]|(?:amounts|figures|prices|values)(?: are)? in) (\S+)", re.I
)
_OF_ONE_VERSION = frozenset(
    words(
        "version revision revised status draft prepared author approved checked signed by from to "
        "note comment remark summary subject reason theme issue"
    )
)
_OPENING, _MOST_WORDS = 60, 4


class Paper:
    def __init__(self, file: str) -> None:
        self._name = Path(file).stem
        self._lines: Sequence[Line] = ()
        with suppress(OSError, Unreadable):
            self._lines = read_document(content_at(Path(file)), file).lines

    def resembles(self, other: "Paper") -> bool:
        """By its title or its file's name, dates and numbers aside."""
        name = _wording(self._name)
        is_titled_so = bool(other._title) and other._title <= self._title
        return is_titled_so or (len("".join(name)) > 3 and name == _wording(other._name))

    def differs_from(self, other: "Paper", *, by_dates: bool) -> bool:
        """Whether a label shows them to be of different things, as "Employee" or "Site" may."""
        return any(
            key(text) != key(other._marks.get(label, text)) and (by_dates or not dates_in(text))
            for label, text in self._marks.items()
        )

    @cached_property
    def currencies(self) -> set[str]:
        """As they are written after "Currency:", or in a column of that name."""
        found, columns = set[str](), dict[int | None, int]()
        for line in self._lines:
            found.update(_NAMES_A_CURRENCY.findall(line.text))
            if (at := columns.get(line.table)) is not None:
                found.update(line.cells[at : at + 1])
            for at, cell in enumerate(line.cells):
                if _HEADS_CURRENCIES.fullmatch(cell):
                    columns[line.table] = at
        return found

    @cached_property
    def _title(self) -> frozenset[str]:
        titles = (
            line.text.removeprefix("Subject:")
            for line in self._lines
            if (line.locator != "header" or line.text.startswith("Subject:"))
            and not line.locator.endswith(f"sheet {line.text}")
        )
        return _wording(next(titles, ""))

    @cached_property
    def _marks(self) -> dict[tuple[str, ...], str]:
        """A label that comes again heads a list, and is not the document's own."""
        labelled = [*self._labelled()]
        times = Counter(label for label, _ in labelled)
        return {
            words(label): text
            for label, text in labelled
            if times[label] == 1
            and _OF_ONE_VERSION.isdisjoint(words(label))
            and len(text.split()) <= _MOST_WORDS
            and (is_an_identifier(label) or dates_in(text) or not looks_like_value(text))
        }

    def _labelled(self) -> Iterator[tuple[str, str]]:
        lines = [line for line in self._lines[:_OPENING] if line.locator != "header"]
        for number, line in enumerate(lines):
            for one in labelled_in(lines, number):
                if one.is_plain:
                    yield one.label, (line.cells or (line.text,))[one.cell][one.start : one.end]


@cache
def paper_of(file: str) -> Paper:
    return Paper(file)


def _wording(text: str) -> frozenset[str]:
    return frozenset(words(re.sub(rf"\b(?:{MONTH_NAME})\b|\d", " ", text, flags=re.IGNORECASE)))

"""Which figure stands where a value was read, in a report that Dabhand made."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from dabhand.figures.handing.checked import Traced
from dabhand.figures.handing.verdicts import Verdict
from dabhand.figures.verifying.tokens import Token
from dabhand_kit.handing.numbers import plain

_ROW = re.compile(r"(?:(?:hidden )?sheet (?P<sheet>.*), )?row (?P<row>\d+)")


class Standing:
    def __init__(self, verdicts: Sequence[tuple[Token, Verdict]]) -> None:
        self._verdicts = dict(verdicts)
        self._by_size: dict[tuple[str, object], list[Token]] = defaultdict(list)
        self._by_column: dict[tuple[object, object], list[tuple[int, Token]]] = defaultdict(list)
        for token in self._verdicts:
            at = token.passage.at
            in_grid = isinstance(row := at.get("row"), int) and "column" in at
            self._by_size[token.size, (at.get("sheet"), row) if in_grid else None].append(token)
            if in_grid and isinstance(row, int):
                self._by_column[at.get("sheet"), at["column"]].append((row, token))
        for cells in self._by_column.values():
            cells.sort(key=lambda cell: cell[0])

    def at(self, value: Decimal, locator: str, quote: str, cell: int | None) -> list[str] | None:
        """The ids of the figures behind it. There are none if a person wrote it or it is unclear
        which is meant, and the answer is None if it was untraced when it was handed over.
        """
        found = self._tokens(value, locator, quote, cell)
        verdicts = [self._verdicts[token] for token in found]
        if found and all(
            not isinstance(v, Traced) and v.why in ("typed", "code") for v in verdicts
        ):
            return None
        behind = {tuple(self._behind(token)) for token in found}
        return [*behind.pop()] if len(behind) == 1 else []

    def _tokens(self, value: Decimal, locator: str, quote: str, cell: int | None) -> list[Token]:
        # "4%" is read as 4, and surveyed as 0.04.
        sizes = {plain(str(value)), *[plain(str(value / 100))] * ("%" in quote)}
        row = _ROW.fullmatch(locator)
        where = (row["sheet"], int(row["row"])) if row else None
        if in_row := [token for size in sizes for token in self._by_size.get((size, where), ())]:
            if where:
                own = [t for t in in_row if cell is not None and t.passage.at["column"] == cell + 1]
                return own or in_row
            fits = {token: _fit(token, locator, quote) for token in in_row}
            best = max(fits.values())
            return [token for token, fit in fits.items() if fit == best and fit >= 0.5]
        return []

    def _behind(self, token: Token) -> list[str]:
        """A workbook's formula stands for the figures that it draws on."""
        ids, seen, waiting = [], {token}, [token]
        while waiting:
            if isinstance(verdict := self._verdicts[one := waiting.pop()], Traced):
                ids += [verdict.figure] * bool(verdict.figure)
                drawn = [other for other in self._drawn_on(one) if other not in seen]
                seen.update(drawn)
                waiting += reversed(drawn)
        return [*dict.fromkeys(ids)]

    def _drawn_on(self, token: Token) -> Iterator[Token]:
        draws = token.passage.draws
        for sheet, left, top, right, bottom in draws.areas if draws else ():
            for (own, column), cells in self._by_column.items():
                if own == sheet and column in range(left, right + 1):
                    start, end = (
                        bisect_left(cells, row, key=lambda c: c[0]) for row in (top, bottom + 1)
                    )
                    yield from (other for _, other in cells[start:end])


def _fit(token: Token, locator: str, quote: str) -> float:
    """The share of their words that a passage and a quote have in common, and more in one place."""
    passage = token.passage
    own, quoted = (
        set(re.findall(r"\w+", text.casefold()))
        for text in (" ".join([passage.text, *passage.row]), quote)
    )
    shared = len(own & quoted)
    is_there = passage.place == locator
    return is_there + shared / max(min(len(own), len(quoted)), 1) + shared / 1000

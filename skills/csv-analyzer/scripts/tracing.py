"""Writing each statistic as a reference to the ledger's own figure for it, where there is one."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal

from dabhand_kit import figures
from dabhand_kit.host import Refused

_MOST_COLUMNS = 60

Measure = Callable[[figures.Table], figures.Figure]


class Tracer:
    def __init__(self, file: str) -> None:
        self._table = None
        with suppress(Refused):
            if len((table := figures.table(file)).columns) <= _MOST_COLUMNS:
                self._table = table

    def written(self, number: int | Decimal, measure: Measure, unit: str = "") -> str:
        """To two places, or for a small number to two digits. `unit` may be "%"."""
        places = 0 if number == int(number) else max(2, 1 - Decimal(number).adjusted())
        with suppress(ValueError, IndexError):
            if self._table is not None:
                figure = measure(self._table)
                if abs(figure.value * (100 if unit else 1) - number) < Decimal("1e-15"):
                    return figure.ref(f",.{places}{unit or 'f'}")
        return f"{number:,.{places}f}{unit}"

    def counted(self, number: int, noun: str, measure: Measure) -> str:
        return f"{self.written(number, measure)} {noun}{'s' * (number != 1)}"

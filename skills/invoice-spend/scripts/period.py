"""The months that are asked for."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True)
class Period:
    """From the first day of one month to the first day of another. Either end may be open."""

    first: date | None = None
    last: date | None = None

    @classmethod
    def of(cls, month: str | None, through: str | None) -> "Period":
        """Raises `ValueError`."""
        first, last = _month(month), _month(through or month)
        if first and last and last < first:
            raise ValueError(f"The last month, {through}, is before the first, {month}.")
        return cls(first, last)

    def __contains__(self, day: date) -> bool:
        return (self.first or date.min) <= day.replace(day=1) <= (self.last or date.max)

    def round(self, days: list[date]) -> "Period":
        """With any open end closed on these days."""
        return Period(self.first or min(days).replace(day=1), self.last or max(days).replace(day=1))

    @property
    def months(self) -> list[date]:
        first, last = (end.year * 12 + end.month - 1 for end in (self.first, self.last) if end)
        return [date(number // 12, number % 12 + 1, 1) for number in range(first, last + 1)]

    def __str__(self) -> str:
        first, last = self.first, self.last
        if first and last and first < last:
            return f"{first:%B}{f' {first.year}' * (first.year != last.year)} to {last:%B %Y}"
        return f"{'up to ' * (first is None)}{last:%B %Y}" if last else "any month"


def _month(text: str | None) -> date | None:
    try:
        return datetime.strptime(text, "%Y-%m").date() if text else None
    except ValueError:
        raise ValueError(f"'{text}' is not a month. Write it as YYYY-MM.") from None

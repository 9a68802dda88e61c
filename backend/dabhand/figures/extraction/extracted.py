"""A document's values, once they are in the ledger."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from dabhand.figures.extraction.reading import Reading
from dabhand.figures.ledger.figure import Figure
from dabhand.figures.review.decided import Decided
from dabhand_kit.reading.fields import Doubt

Values = dict[str, Figure | list[dict[str, Figure]]]

_EVIDENCE = {"sha256", "locator", "quote", "method", "ocr"}


@dataclass(frozen=True)
class Extracted:
    reading: Reading
    values: Values
    decided: Decided = Decided()  # noqa: RUF009  It is frozen.

    def for_kit(self) -> dict[str, Any]:
        """The shape of `dabhand_kit.figures.Document`."""
        reading = self.reading
        doubts = {name: one for name, one in reading.findings.items() if isinstance(one, Doubt)}
        return {
            "file": reading.file.path,
            "part": reading.part,
            "status": reading.status,
            "reason": reading.reason,
            "readable": reading.readable,
            "copy_of": reading.copy_of,
            "values": each_value(self.values, _with_evidence),
            "in_passing": [name for name, doubt in doubts.items() if not doubt.labelled],
            "quotes": {
                name: figure.source.quote
                for name, figure in self.values.items()
                if isinstance(figure, Figure) and figure.source
            },
            "doubts": {name: f"{reading.named} {one.reason}" for name, one in doubts.items()},
            **asdict(self.decided),
        }


def each_value(values: dict[str, Any], change: Callable[[Any], object]) -> dict[str, Any]:
    """The same fields and records, with each single value changed."""
    return {
        name: [each_value(row, change) for row in value]
        if isinstance(value, list)
        else change(value)
        for name, value in values.items()
    }


def _with_evidence(figure: Figure) -> dict[str, Any]:
    return figure.for_kit() | (figure.source.model_dump(include=_EVIDENCE) if figure.source else {})

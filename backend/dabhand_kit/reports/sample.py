"""A sample as the wizard shows it."""

from dataclasses import dataclass

from dabhand_kit.reports.parts import ReportGroup, ReportTotal, ReportValue


@dataclass(frozen=True)
class SampleOffer:
    """What pointing at something would add to a recipe."""

    value: ReportValue
    example: str
    total: ReportTotal | None = None
    group: ReportGroup | None = None


@dataclass(frozen=True)
class SampleSpot:
    start: int
    end: int
    offers: tuple[int, ...]
    """Places in the sample's `offers`, the likeliest first."""


@dataclass(frozen=True)
class SampleCell:
    text: str
    spots: tuple[SampleSpot, ...]


@dataclass(frozen=True)
class SampleLine:
    table: int | None
    heading: bool
    cells: tuple[SampleCell, ...]
    skipped: int
    """How many rows like it follow, and are not shown."""


@dataclass(frozen=True)
class SampleView:
    lines: list[SampleLine]
    offers: list[SampleOffer]
    suggested: list[int]
    is_cut: bool

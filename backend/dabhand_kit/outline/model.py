"""An outline that has been checked. Any text may hold emphasis, and references to figures."""

from dataclasses import dataclass
from typing import Literal

Alignment = Literal["left", "center", "right"]
ChartKind = Literal["bar", "line", "pie"]


@dataclass(frozen=True)
class Heading:
    text: str
    level: int


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Items:
    texts: list[str]
    numbered: bool


@dataclass(frozen=True)
class Tile:
    value: str
    label: str


@dataclass(frozen=True)
class Tiles:
    tiles: list[Tile]


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]
    total: list[str] | None = None
    align: list[Alignment] | None = None
    caption: str = ""

    @property
    def all_rows(self) -> list[list[str]]:
        return [self.header, *self.rows, *([self.total] if self.total else [])]


@dataclass(frozen=True)
class Series:
    name: str
    values: list[str | None]
    """Each is a reference, a number written out, or missing."""


@dataclass(frozen=True)
class Chart:
    kind: ChartKind
    labels: list[str]
    series: list[Series]
    caption: str = ""
    panels: bool = False
    """Each series has a scale of its own."""
    muted: int = 0
    """How many of the first points are drawn in grey."""


@dataclass(frozen=True)
class Picture:
    path: str
    description: str
    caption: str = ""


@dataclass(frozen=True)
class PageBreak:
    pass


Block = Heading | Paragraph | Items | Tiles | Table | Chart | Picture | PageBreak


@dataclass(frozen=True)
class Outline:
    blocks: list[Block]
    title: str
    subtitle: str
    footer: str
    paper: Literal["a4", "letter"]
    accent: str
    """RRGGBB."""

"""What `dabhand_kit.previews` makes of a file. It comes from a sandbox, so it is checked here."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

Colour = Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]
Line = Annotated[str, Field(pattern=r"^\dpx (solid|double) #[0-9a-f]{6}$")]
PictureData = Annotated[str, Field(pattern=r"^data:image/")]


class Pin(BaseModel):
    """Tells a quote from its repeats, on its page or slide or else in the whole file."""

    before: str
    after: str
    nth: int
    lead: str
    """The quote, up to its value."""
    written: str
    """The value, in the quote's words. Empty if that is not sure."""
    box: list[float] | None = None
    """In a scan: the line's left, top, right and bottom, as fractions of the page."""


class _Preview(BaseModel):
    notes: list[str] = []
    """What is cut or left out."""
    pin: Pin | None = None


class OriginalPreview(_Preview):
    """The page draws it from the file itself."""

    kind: Literal["pdf", "slides"]


class PicturePreview(_Preview):
    kind: Literal["picture"]
    data: PictureData | None = None
    """Given if a browser could not be left to show the file itself."""
    version: str = ""
    """For its address, since a browser keeps a picture for as long as the page is open."""


class TextPreview(_Preview):
    kind: Literal["text", "markdown", "html"]
    text: str


class WordChart(BaseModel):
    xml: str
    width: int
    height: int


class WordPreview(_Preview):
    kind: Literal["word"]
    content: str = ""
    """A lighter copy of the file, in base64."""
    charts: list[WordChart]
    theme: str


class CellStyle(BaseModel):
    format: str | None = None
    font: str | None = None
    size: float | None = None
    colour: Colour | None = None
    fill: Colour | None = None
    bold: bool = False
    italic: bool = False
    underline: bool = False
    struck: bool = False
    horizontal: Literal["left", "center", "right"] | None = None
    vertical: Literal["top", "middle"] | None = None
    wraps: bool = False
    indent: int = 0
    top: Line | None = None
    right: Line | None = None
    bottom: Line | None = None
    left: Line | None = None


class GridCell(BaseModel):
    column: int
    value: str | bool | float | None
    style: int = 0
    unworked: bool = False
    """It is a formula whose result is not known, and `value` is the formula."""


class GridRow(BaseModel):
    number: int
    height: int | None = None
    cells: list[GridCell]


class GridColumn(BaseModel):
    number: int
    width: int


class MergedCells(BaseModel):
    row: int
    column: int
    last_row: int
    last_column: int


class SheetDrawing(BaseModel):
    """A chart's XML or a picture, and the cell that it hangs from. Lengths are in pixels."""

    row: int
    column: int
    x: int
    y: int
    width: int
    height: int
    chart: str | None = None
    picture: PictureData | None = None


class GridPreview(_Preview):
    """Up to `row_step` rows of one sheet, from `first_row` on."""

    kind: Literal["grid"]
    sheets: list[str]
    sheet: int
    first_row: int
    row_step: int
    last_row: int
    columns: list[GridColumn]
    rows: list[GridRow]
    styles: list[CellStyle]
    marked: list[int]
    """The passage's rows."""
    merged: list[MergedCells] = []
    drawings: list[SheetDrawing] = []
    theme: str = ""
    has_lines: bool = True
    is_1904: bool = False


Preview = OriginalPreview | PicturePreview | TextPreview | WordPreview | GridPreview

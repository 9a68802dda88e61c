"""The pages of a PDF that are pictures."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from typing import Any

from pdfplumber.page import Page
from PIL import Image, ImageDraw

from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.scans import ocr
from dabhand_kit.reading.formats.scans.paper import is_printed_paper

_NOT_READ = "[a picture of a page, which was not read]"
_LONGEST_STAMP = 200
"""In characters: a scan may have a page number, or the scanner's name, as real text."""


@dataclass(frozen=True)
class _Scan:
    page: int
    index: int
    """Where its lines belong among the others."""
    stamp: list[dict[str, Any]]


class Scans:
    """They are read after the other pages, so that too many of them can be refused at once."""

    def __init__(self, data: bytes, lines: Lines) -> None:
        self._data, self._lines = data, lines
        self._found: list[_Scan] = []

    @contextmanager
    def noting(self, page: Page) -> Iterator[None]:
        """Round the reading of each page's real text."""
        kept, before = self._lines.kept, len(self._lines.kept)
        chars = [char for char in page.chars if char["text"].strip()]
        is_drawn = bool(page.images or page.curves)
        covered = sum(x["width"] * x["height"] for x in page.images) / (page.width * page.height)
        yield
        page.close()
        scan = _Scan(page.page_number, len(kept), chars)
        if not chars:
            self._found += [scan] * is_drawn
        elif covered > 0.5 and self._has_unseen_text(scan):
            kept[before:] = [replace(line, ocr=True) for line in kept[before:]]
        elif covered > 0.5 and len(chars) < _LONGEST_STAMP and is_printed_paper(self._drawn(scan)):
            self._found.append(scan)

    def read(self) -> None:
        """Raises `Unreadable` if that leaves nothing."""
        lines, can_read = self._lines, self._lines.wants_ocr and ocr.is_installed()
        if self._found and can_read:
            ocr.expect(len(self._found))
        elif self._found:
            lines.unread.append(f"has a scan on page {self._found[0].page}. {ocr.HOW_TO_INSTALL}")
        for scan in reversed(self._found):
            place, before = f"page {scan.page}", len(lines.kept)
            if can_read:
                ocr.read_page(self._drawn(scan), place, lines)
            if len(lines.kept) == before:
                lines.add_text(place, _NOT_READ)
            lines.kept[scan.index :] = lines.kept[before:] + lines.kept[scan.index : before]
        if self._found and all(line.text == _NOT_READ for line in lines.kept):
            illegible = "No text can be made out in it. Use the original, or scan it again."
            if not lines.wants_ocr:
                raise Unreadable("is a scan with no text in it. Run OCR on it first.")
            raise Unreadable(f"is a scan. {illegible if can_read else ocr.HOW_TO_INSTALL}")

    @cached_property
    def _document(self) -> Any:
        import pypdfium2

        return pypdfium2.PdfDocument(self._data)  # type: ignore[no-untyped-call]

    def _drawn(self, scan: _Scan) -> Image.Image:
        """With what was read as text painted out."""
        page = self._document[scan.page - 1]
        scale = ocr.LONGEST_SIDE / max(page.get_size())
        picture: Image.Image = page.render(scale=scale, grayscale=True).to_pil().convert("L")
        page.close()
        brush = ImageDraw.Draw(picture)
        for char in scan.stamp:
            brush.rectangle([char[edge] * scale for edge in ("x0", "top", "x1", "bottom")], "white")
        return picture

    def _has_unseen_text(self, scan: _Scan) -> bool:
        """A scanner that does its own OCR lays what it read, invisibly, over the picture."""
        raw = import_module("pypdfium2.raw")
        texts = self._document[scan.page - 1].get_objects([raw.FPDF_PAGEOBJ_TEXT])
        modes = [raw.FPDFTextObj_GetTextRenderMode(text) for text in texts]
        return modes.count(raw.FPDF_TEXTRENDERMODE_INVISIBLE) * 2 > len(modes)

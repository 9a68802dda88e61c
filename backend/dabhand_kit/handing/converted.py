"""Surveying a file that was saved again in another format, such as a Word file as odt."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from dabhand_kit.handing.labels import is_a_label, labels_in
from dabhand_kit.handing.survey import DIGEST, SOURCES, Passage, Survey
from dabhand_kit.reading.document import Line
from dabhand_kit.reading.formats.read import read_document

_DIGEST = re.compile(DIGEST.encode() + rb".{0,400}?([0-9a-f]{64})", re.DOTALL)


def survey(content: bytes, name: str) -> Survey:
    return Survey(list(_passages(read_document(content, name).lines)), _digest(content))


def _passages(lines: Sequence[Line]) -> Iterator[Passage]:
    under = ""
    for _, table in groupby(lines, lambda line: line.table):
        headings: Sequence[str] = ()
        for line in table:
            is_sources = line.text == SOURCES or line.locator.startswith(f"sheet {SOURCES},")
            under = SOURCES if is_sources else line.text if line.heading else under
            is_running = line.locator.startswith(("header", "footer"))
            words = labels_in(line.cells)
            for position, text in enumerate(line.cells or [line.text]):
                yield Passage(
                    text,
                    line.locator,
                    under=under,
                    row=tuple(word for word in words if word != text),
                    column="".join(headings[position : position + 1]),
                    counted=under == SOURCES or (is_running and text.isdigit()),
                )
            headings = headings or (line.cells if all(map(is_a_label, line.cells)) else ())


def _digest(content: bytes) -> str | None:
    """OpenDocument keeps custom properties in meta.xml, and the older formats keep them as text."""
    with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(io.BytesIO(content)) as archive:
        content = archive.read("meta.xml")
    found = _DIGEST.search(content)
    return found[1].decode() if found else None

"""Reading a report that Dabhand made as a source, without the list of its own sources."""

from dataclasses import replace

from dabhand_kit.handing.citations import INTRODUCTION
from dabhand_kit.handing.survey import SOURCES
from dabhand_kit.reading.document import Document, Line


def without_own_sources(document: Document) -> Document:
    """Its "Tickets: 1,204" is what another file said, and would pass for the report's own."""
    kept, is_listing = [], False
    for index, line in enumerate(document.lines):
        if line.text == SOURCES:
            is_listing = is_listing or any(map(_is_ours, document.lines[index + 1 : index + 3]))
        elif line.heading and not (line.cells or _is_ours(line)):
            is_listing = False
        if not is_listing:
            kept.append(line)
    if len(kept) == len(document.lines):
        return document
    # Dabhand writes thousands as 1,204, which settles them if nothing else in the report does.
    return replace(document, lines=tuple(kept), usual_mark=".")


def _is_ours(line: Line) -> bool:
    return line.text == INTRODUCTION or line.cells == ("File", "Read", "Where")

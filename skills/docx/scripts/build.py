"""Build a Word document from an outline, in the house style or on the user's letterhead."""

import argparse
import sys
from itertools import takewhile
from typing import Any

from docx.document import Document

from blocks import Writer
from dabhand_kit.outline.from_data import with_data
from dabhand_kit.outline.parsing import parse_outline
from dabhand_kit.script import finish
from files import given_json, open_document, save
from house_style import new_document
from look import Look
from removal import is_blank, take_out

_MOST_SPACERS = 10


def build(given: Any, template: Document | None = None) -> Document:
    """Raises `ValueError`, naming the block at fault."""
    outline = parse_outline(given)
    document = template or new_document(outline.paper, outline.accent, outline.footer)
    look = Look(document, outline.accent if "accent" in given or not template else None)
    # A few empty lines keep the text clear of a logo. The last, or a page of them, is to type on.
    blank = list(takewhile(is_blank, document.element.body.xpath("*[not(self::w:sectPr)]")[::-1]))
    take_out(blank if len(blank) > _MOST_SPACERS else blank[:1])
    document.core_properties.title = outline.title[:255]
    writer = Writer(look)
    if outline.title:
        title = writer.paragraph(outline.title, "Title")
        if not (outline.subtitle or template):  # The house style leaves the gap to the subtitle.
            title.paragraph_format.space_after = document.styles[
                "Subtitle"
            ].paragraph_format.space_after
    if outline.subtitle:
        writer.paragraph(outline.subtitle, "Subtitle")
    writer.write_all(outline.blocks)
    return document


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outline")
    parser.add_argument("document")
    parser.add_argument("--template", help="a .docx or .dotx whose design is kept")
    if len(sys.argv) < 3:
        sys.exit("Give two arguments: the outline's path, and a name that ends in .docx.")
    asked = parser.parse_args()
    notes: list[str] = []
    try:
        template = open_document(asked.template) if asked.template else None
        save(build(with_data(given_json(asked.outline), notes), template), asked.document)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    finish(
        {"document": asked.document} | ({"notes": notes} if notes else {}),
        did="Wrote the Word document",
    )


if __name__ == "__main__":
    main()

"""Make a PDF from an outline (.json), Markdown (.md, .txt) or a Word file (.docx)."""

import argparse
import io
from pathlib import Path

from pypdf import PdfWriter

import command
from dabhand_kit.outline.colours import DEFAULT_ACCENT
from dabhand_kit.outline.emphasis import plain
from dabhand_kit.outline.from_data import with_data
from dabhand_kit.outline.parsing import is_json, named, parse_outline, read_json
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.text import decode
from from_markdown import Markdown
from from_outline import outline_parts, shown
from house_style import HouseStyle
from letterhead import Letterhead
from paper import PAPERS, Paper
from typesetting.press import Press
from volumes import print_parts
from word.document import word_code
from word.handed_over import as_handed_over

WORD_ENDINGS = (".docx", ".docm", ".dotx", ".doc")


def make(
    source: str, press: Press, stationery: Paper | None = None, paper: str = "a4"
) -> PdfWriter:
    """`stationery` is the room that a letterhead leaves. `paper` is for Markdown."""
    content = b"" if is_json(source) else command.content_of(source)
    ending = Path(source).suffix.lower()
    try:
        if ending == ".json" or is_json(source):
            return _from_outline(source, press, stationery)
        if ending in (".md", ".markdown", ".txt"):
            markdown = Markdown(decode(content), Path(source).parent, keep_lines=ending == ".txt")
            page = stationery or PAPERS[paper]
            style = HouseStyle(page, DEFAULT_ACCENT, markdown.title, "", bool(stationery))
            return print_parts(markdown.parts(style, press), style, press)
        if ending in WORD_ENDINGS:
            code = word_code(as_handed_over(content), press, stationery)
            return PdfWriter(clone_from=io.BytesIO(press.print(code)))
    except Unreadable as error:
        raise ValueError(f"'{source}' {error}") from None
    except ValueError as error:
        raise ValueError(f"{named(source)}: {error}") from None
    raise ValueError(
        f"A PDF is made from an outline (.json), Markdown or a Word file, and '{source}' is none "
        "of those. Put its content in an outline."
    )


def _from_outline(source: str, press: Press, stationery: Paper | None) -> PdfWriter:
    outline = parse_outline(with_data(read_json(source), press.notes))
    paper, title = stationery or PAPERS[outline.paper], shown(outline.title)
    style = HouseStyle(paper, outline.accent, title, plain(outline.footer), bool(stationery))
    return print_parts(outline_parts(outline, style, press), style, press)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--to", required=True)
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4")
    parser.add_argument("--letterhead")
    parser.add_argument("--margins")
    given = parser.parse_args()
    with command.explaining():
        path, press = command.target(given.to, [given.letterhead or given.source]), Press()
        if given.margins and not given.letterhead:
            raise ValueError("`margins` goes with `letterhead`. Leave it out.")
        letterhead = Letterhead(command.open_pdf(given.letterhead)) if given.letterhead else None
        stationery = letterhead.paper(given.margins) if letterhead else None
        pdf = make(given.source, press, stationery, given.paper)
        if letterhead:
            letterhead.put_under(pdf)
        command.save(pdf, path, "Made the PDF", press.notes)


if __name__ == "__main__":
    main()

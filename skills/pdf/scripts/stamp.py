"""Put a watermark, a line of text, a picture or page numbers on a PDF's pages."""

import argparse
import math
import re

from pypdf import PdfWriter

import command
from dabhand_kit import figures
from layers import size_of
from marks import mark_pages, picture_code
from page_ranges import pages_in
from typesetting.code import Code, call, colour, points
from typesetting.marking import marked
from typesetting.press import Press

_PLACES = {
    f"{level}{side}": Code(f"{level} + {side[1:] or 'center'}")
    for level in ("top", "bottom")
    for side in ("-left", "", "-right")
} | {"center": Code("horizon + center")}
_EDGE = 24


def watermark(text: str, width: float, height: float, ink: str | None) -> Code:
    room = points(math.hypot(width, height) * 0.62), points(min(width, height) * 0.3)
    words = call(
        "fitted", text, *room, points(110), False, "The watermark is too long. Shorten it."
    )
    faint = call("text", words, weight="bold", fill=colour(f"{ink or '808080'}40"))
    slant = Code(f"{-math.degrees(math.atan2(height, width)):.1f}deg")
    return call(
        "place",
        _PLACES["center"],
        call("rotate", slant, call("box", call("align", Code("center"), faint), width=room[0])),
    )


def placed(body: Code, place: str) -> Code:
    return call("place", _PLACES[place], call("pad", body, x=points(_EDGE * 1.5), y=points(_EDGE)))


def stamp(pdf: PdfWriter, given: argparse.Namespace, press: Press) -> None:
    pages = sorted(set(pages_in(given.pages, len(pdf.pages))))
    marks: dict[int, list[Code]] = {page: [] for page in pages}
    picture = picture_code(given.picture, given.width, press) if given.picture else None
    for number, page in enumerate(pages, given.start):
        if given.watermark:
            words = figures.preview(given.watermark)
            marks[page].append(watermark(words, *size_of(pdf.pages[page]), given.colour))
        if picture:
            marks[page].append(placed(picture, given.place or "top-right"))
        if given.text:
            words = given.text.replace("{page}", str(number))
            words = words.replace("{pages}", str(len(pages) + given.start - 1))
            text = call(
                "text",
                marked(words),
                size=points(given.size),
                fill=colour(given.colour or "333333"),
            )
            marks[page].append(placed(text, given.place or "bottom"))
    mark_pages(pdf, marks, press)


def _colour(text: str) -> str:
    if not re.fullmatch("#?[0-9A-Fa-f]{6}", text):
        raise argparse.ArgumentTypeError("write it like C00000")
    return text.lstrip("#")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--to", required=True)
    for option in ("watermark", "text", "picture", "pages"):
        parser.add_argument(f"--{option}")
    parser.add_argument("--place", choices=_PLACES)
    parser.add_argument("--colour", "--color", type=_colour)
    parser.add_argument("--size", type=float, default=9)
    parser.add_argument("--width", type=float, default=100)
    parser.add_argument("--start", type=int, default=1)
    parser.add_argument("--password", default="")
    given = parser.parse_args()
    with command.explaining():
        if not (given.watermark or given.text or given.picture):
            raise ValueError("Give a `watermark`, a `text` or a `picture` to put on the pages.")
        path, press = command.target(given.to, [given.source]), Press()
        source = command.open_pdf(given.source, given.password)
        pdf = PdfWriter(clone_from=source)
        stamp(pdf, given, press)
        command.save(
            pdf, path, "Stamped the PDF", command.cautions(given.source, source) + press.notes
        )


if __name__ == "__main__":
    main()

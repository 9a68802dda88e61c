"""Show what a deck or template holds: show.py DECK [SLIDE...]"""

import sys
from collections.abc import Iterator
from pathlib import Path

from dabhand_kit.options import blaming
from dabhand_kit.script import finish
from deck import Deck, Shape, kind_of, shapes_of
from filling import placeholders
from layouts import bodies_of, layouts_of, role

_ROLES = {
    "obj": "content",
    "body": "text",
    "subTitle": "subtitle",
    "pic": "picture",
    "tbl": "table",
}


def show(deck: Deck, numbers: list[str]) -> Iterator[str]:
    for number in numbers or deck.named:
        slide = deck.slide(number)
        hidden = ", hidden" * (slide.element.get("show") == "0")
        yield f"Slide {number} ({slide.slide_layout.name}{hidden})"
        for shape in shapes_of(slide):
            if lines := _content(shape):
                yield f"  shape {shape.shape_id}, {kind_of(shape)} '{shape.name}':"
                yield from (f"    {line}" for line in lines)
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) and notes.text:
            yield f"  notes: {notes.text}"
    if left := placeholders(deck):
        yield f"Placeholders: {', '.join(left)}"
    for layout in {one.name: one for one in layouts_of(deck)}.values() if not numbers else ():
        places = (
            f"{s.placeholder_format.idx} {_ROLES.get(role(s), role(s))} '{_prompt(s)}'"
            for s in bodies_of(layout)
        )
        yield f"Layout '{layout.name}': {', '.join(places)}"


def _prompt(placeholder: Shape) -> str:
    return str(placeholder.text.split("\n")[0][:40]) if placeholder.has_text_frame else ""


def _content(shape: Shape) -> list[str]:
    """Nothing for a shape that is only decoration."""
    if shape.has_text_frame:
        lines = [
            "  " * p.level + p.text.replace("\v", " / ")
            for p in shape.text_frame.paragraphs
            if p.text
        ]
        return lines or ["(empty)"] * shape.is_placeholder
    match kind_of(shape):
        case "table":
            return [" | ".join(cell.text for cell in row.cells) for row in shape.table.rows]
        case "chart":
            return _chart(shape.chart)
        case "picture":
            return [shape.element.xpath(".//p:cNvPr")[0].get("descr") or "(not described)"]
    return [
        "(a diagram or object, which is kept but cannot be changed)"
    ] * shape.element.tag.endswith("}graphicFrame")


def _chart(chart: Shape) -> list[str]:
    """From its XML, since python-pptx knows only some kinds."""

    def points(holder: Shape, tag: str) -> str:
        return " | ".join(v.text or "" for v in holder.iterfind(f"{{*}}{tag}//{{*}}v"))

    series = chart._chartSpace.xpath(".//c:ser")
    kinds = {one.getparent().tag.partition("}")[2].removesuffix("Chart") for one in series}
    lines = [f"{points(one, 'tx')}: {points(one, 'val') or points(one, 'yVal')}" for one in series]
    return (
        [f"{' and '.join(sorted(kinds))}, labels: {points(series[0], 'cat')}", *lines]
        if series
        else ["(empty)"]
    )


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit("Give the deck's path, and optionally the numbers of the slides to show.")
    with blaming(path := Path(sys.argv[1])):
        contents = "\n".join(show(Deck(path.read_bytes()), sys.argv[2:]))
    finish({"contents": contents}, did="Looked through the slides")


if __name__ == "__main__":
    main()

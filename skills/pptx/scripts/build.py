"""Make a deck from an outline: build.py OUTLINE.json DECK.pptx"""

import sys
from pathlib import Path
from typing import Any

from dabhand_kit import figures
from dabhand_kit.options import blaming, call
from dabhand_kit.outline.colours import DEFAULT_ACCENT
from dabhand_kit.outline.emphasis import plain
from dabhand_kit.outline.parsing import read_json, text
from dabhand_kit.script import finish
from deck import Deck, kind_of, shapes_of
from house_style import house_template
from slides import add_slides


def build(
    slides: list[Any],
    title: str = "",
    subtitle: str = "",
    footer: str = "",
    accent: str = DEFAULT_ACCENT,
    template: str | None = None,
) -> Deck:
    """Raises `ValueError`, naming the slide at fault."""
    if not isinstance(slides, list) or not (slides or title):
        raise ValueError("`slides` must be a list of slides.")
    deck = _opened(Path(template)) if template else Deck(house_template(accent))
    samples = [*deck.file.slides]
    deck.footer = text(footer) or deck.footer
    deck.file.core_properties.title = plain(figures.preview(text(title)))[:255]
    if title:
        add_slides(deck, title, subtitle)
    for number, slide in enumerate(slides, 1):
        try:
            call(add_slides, slide, deck)
        except ValueError as error:
            raise ValueError(f"Slide {number}: {error}") from None
    if any(kind_of(shape) == "picture" for sample in samples for shape in shapes_of(sample)):
        deck.notes.append(
            "The template's own slides were left out, with their pictures. If its logo is on "
            "those and not on its layouts, use edit.py with `copy_slide` instead."
        )
    for sample in samples:
        deck.delete(sample)
    for sections in deck.file.element.findall(".//{*}sectionLst/.."):
        sections.getparent().remove(sections)
    return deck


def _opened(template: Path) -> Deck:
    with blaming(template):
        return Deck(template.read_bytes())


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit("Give two arguments: the outline, and a name that ends in .pptx.")
    outline, target = sys.argv[1], Path(sys.argv[2])
    with blaming(outline):
        deck = call(build, read_json(outline))
    with blaming(target):
        result = deck.save(target)
    finish(result, did="Wrote the slides")


if __name__ == "__main__":
    main()

"""Adding, dropping and moving paragraphs, tables and whole sections."""

from copy import deepcopy
from typing import Any

from blocks import Writer
from dabhand_kit.outline.from_data import with_data
from dabhand_kit.outline.parsing import parse_blocks
from dabhand_kit.word.package import W
from dabhand_kit.word.structure import setting
from dabhand_kit.word.text import own_text, pieces_of, remove
from draft import Draft, Place, blocks_in
from removal import take_out

_LAYOUT = "w:pPr/*[self::w:pStyle or self::w:spacing or self::w:ind or self::w:jc]"


def add(draft: Draft, blocks: Any, after: Place | None = None, before: Place | None = None) -> None:
    model, mark = _body_text(draft), draft.mark(after, before)
    for element in Writer(draft.look).write_all(
        parse_blocks(with_data({"blocks": blocks}, draft.notes)["blocks"])
    ):
        if model is not None and _is_plain(element) and not setting(element, "pPr/pStyle"):
            _dress_like(element, model)
        mark.addprevious(element)
    remove(mark)


def drop(draft: Draft, what: Place) -> None:
    take_out(draft.at(what))


def move(
    draft: Draft, what: Place, after: Place | None = None, before: Place | None = None
) -> None:
    elements = draft.at(what)
    mark = draft.mark(after, before)
    take_out(elements)
    for element in elements:
        mark.addprevious(element)
    remove(mark)


def _body_text(draft: Draft) -> Any:
    """It is often formatted by hand, so the longest paragraph shows how it looks."""
    unheaded = (block.element for block in blocks_in(draft.document) if not block.level)
    apart = [draft.look.known_style(name) for name in ("Title", "Subtitle", "Caption")]
    plain = [
        element
        for element in filter(_is_plain, unheaded)
        if (style := setting(element, "pPr/pStyle") or "") not in apart and "List" not in style
    ]
    return max(plain, key=lambda element: len(own_text(element)), default=None)


def _is_plain(element: Any) -> bool:
    is_text = element.tag == f"{W}p" and own_text(element).strip()
    return bool(is_text) and element.find(f"{W}pPr/{W}numPr") is None


def _dress_like(paragraph: Any, model: Any) -> None:
    if layout := model.xpath(_LAYOUT):
        paragraph.get_or_add_pPr()[:] = map(deepcopy, layout)
    longest: Any = max(pieces_of(model), key=lambda piece: len(piece.text or "")).getparent()
    for run in paragraph.r_lst:
        for font in longest.xpath("w:rPr/w:rFonts"):
            run.get_or_add_rPr().insert(0, deepcopy(font))
        for size in longest.xpath("w:rPr/w:sz"):
            run.get_or_add_rPr().append(deepcopy(size))

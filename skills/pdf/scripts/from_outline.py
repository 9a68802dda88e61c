"""An outline's blocks, as parts of a PDF."""

import warnings
from collections.abc import Iterator

from dabhand_kit import figures
from dabhand_kit.outline import charts, emphasis, model
from dabhand_kit.outline.descriptions import describe
from dabhand_kit.outline.emphasis import plain
from house_style import HouseStyle, Part, caption, directed
from house_table import table_parts
from typesetting.code import Code, call, joined, points
from typesetting.marking import described, marked
from typesetting.press import Press


def outline_parts(outline: model.Outline, style: HouseStyle, press: Press) -> Iterator[Part]:
    for title, is_main in ((outline.title, True), (outline.subtitle, False)):
        if title:
            yield Part(directed(style.top(_written(title), is_main=is_main), title))
    for block in outline.blocks:
        if isinstance(block, model.Table):
            yield from table_parts(block, style, _written, shown)
            yield from [Part(_caption(block.caption))] if block.caption else []
        else:
            weight = len(block.texts) if isinstance(block, model.Items) else 1
            yield Part(_block(block, style, press), weight)


def _block(block: model.Block, style: HouseStyle, press: Press) -> Code:
    match block:
        case model.Heading(text, level):
            return directed(style.heading(_written(text), level), text)
        case model.Paragraph(text):
            return directed(call("par", _written(text)), text)
        case model.Items(texts, numbered):
            items = call("enum" if numbered else "list", *map(_written, texts), tight=False)
            return directed(items, " ".join(texts))
        case model.Tiles(tiles):
            return style.tiles([(_written(tile.value), _written(tile.label)) for tile in tiles])
        case model.Chart():
            width = points(style.paper.text_width)
            return _figure(chart_code(block, style.accent, press, width), block.caption)
        case model.Picture(path, description, words):
            return _figure(style.picture(*press.picture_file(path), plain(description)), words)
    return call("pagebreak", weak=True)


def chart_code(chart: model.Chart, accent: str, press: Press, width: Code) -> Code:
    with warnings.catch_warnings():
        # matplotlib only measures the labels. Typst draws them, in a font that has their letters.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        svg = charts.draw(chart, accent, format="svg").getvalue()
    description = plain(describe(chart))
    image = call("image", press.drawing(svg), width=width, alt=figures.preview(description))
    return described(image, description)


def _figure(picture: Code, words: str) -> Code:
    body = call("block", picture, sticky=bool(words))
    return joined([body, *([_caption(words)] if words else [])])


def _caption(text: str) -> Code:
    return directed(caption(_written(text)), text)


def shown(text: str) -> str:
    return figures.preview(plain(text))


def _written(text: str) -> str:
    spans = [_span(span) for span in emphasis.spans(text) if span.text]
    return spans[0] if len(spans) == 1 else joined(spans)


def _span(span: emphasis.Span) -> str:
    text = marked(span.text)
    return call("strong", text) if span.bold else call("emph", text) if span.italic else text

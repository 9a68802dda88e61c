"""Drawing each value into the file, with its font, so that every viewer shows the same."""

import re
from collections.abc import Sequence
from typing import Any

from pypdf import PageObject, PdfWriter, Transformation
from pypdf.generic import ArrayObject, DictionaryObject, FloatObject, NameObject, StreamObject

from dabhand_kit.reading.formats.direction import runs_backwards
from forms.fields import COMB, MULTILINE, PASSWORD, Field, Widget, entry, inherited
from marks import sheets
from typesetting import fonts
from typesetting.code import Code, call, joined, points, rule
from typesetting.press import Press

_FACES = {"Helv": "Helvetica", "TiRo": "Times", "Cour": "Courier"}
_ALIGNMENTS = {1: "center", 2: "right"}


def draw(pdf: PdfWriter, shown: Sequence[tuple[Field, str]], press: Press) -> None:
    form = entry(pdf.root_object, "/AcroForm", {})
    wanted = [
        (widget, field, text)
        for field, text in shown
        for widget in field.widgets
        if min(_size(widget)) > 2 and (field.kind in ("text", "choice") or not widget.looks)
    ]
    pages = [(*_size(w), _content(w, field, text, form)) for w, field, text in wanted]
    for (widget, field, _), sheet in zip(wanted, sheets(press, pages), strict=True):
        look = _as_appearance(sheet, widget, pdf)
        if field.kind in ("checkbox", "radio"):
            look = DictionaryObject({NameObject(widget.on_state): look})
        widget.node[NameObject("/AP")] = DictionaryObject({NameObject("/N"): look})


def _turn(widget: Widget) -> int:
    return int(entry(entry(widget.node, "/MK", {}), "/R", 0))


def _size(widget: Widget) -> tuple[float, float]:
    left, bottom, right, top = widget.box
    return (top - bottom, right - left) if _turn(widget) % 180 else (right - left, top - bottom)


def _content(widget: Widget, field: Field, text: str, form: Any) -> Code:
    width, height = _size(widget)
    face, size, ink = _type(str(inherited(widget.node, "/DA") or entry(form, "/DA", "")), form)
    side = _ALIGNMENTS.get(inherited(widget.node, "/Q", entry(form, "/Q", 0)), "start")
    wraps = field.kind == "text" and field.has(MULTILINE)
    text = "•" * len(text) if field.has(PASSWORD) else text if wraps else text.replace("\n", " ")
    if field.kind in ("checkbox", "radio"):
        text, side = "✓", "center"
    size = size or (10 if wraps else min(12, height * 0.75))
    if field.kind == "text" and field.has(COMB) and (boxes := field.get("/MaxLen")):
        body = call(
            "grid", *text, columns=[points((width - 4) / boxes)] * boxes, align=Code("center")
        )
    else:
        complaint = f"The value of '{field.name}' does not fit in its box. Shorten it."
        room = points(width - 4), points(height - (4 if wraps else 0))
        body = call("fitted", text, *room, points(size), wraps, complaint)
    frame = entry(widget.node, "/MK", {})
    edge = _paint(entry(frame, "/BC", []))
    return joined(
        [
            rule("text", font=fonts.like(face), size=points(size), fill=ink),
            rule("text", dir=Code("rtl" if runs_backwards(text) else "ltr")),
            rule("par", leading=Code("0.45em")),
            call(
                "block",
                call("align", Code(f"{side} + {'top' if wraps else 'horizon'}"), body),
                width=points(width),
                height=points(height),
                inset={"x": points(2), "y": points(3 if wraps else 0)},
                fill=_paint(entry(frame, "/BG", [])),
                stroke=_border(widget, edge) if edge else None,
                breakable=False,
            ),
        ]
    )


def _border(widget: Widget, ink: Code) -> object:
    """Half of a stroke falls outside the box, and is cut off."""
    style = entry(widget.node, "/BS", {})
    line = Code(f"{points(float(entry(style, '/W', 1)) * 2)} + {ink}")
    return {"bottom": line} if entry(style, "/S") == "/U" else line


def _type(instructions: str, form: Any) -> tuple[str, float, Code | None]:
    """The font, size and colour in a field's default appearance, such as "/Helv 10 Tf 0 g"."""
    font = re.search(r"/(\S+)\s+(\d*\.?\d+)\s+Tf", instructions)
    ink = re.search(r"((?:\d*\.?\d+\s+){1,4})(?:g|rg|k)\b", instructions)
    key = font[1] if font else "Helv"
    known = entry(entry(entry(form, "/DR", {}), "/Font", {}), f"/{key}", {})
    face = re.split("[-,]|MT", entry(known, "/BaseFont", "")[1:])[0] or _FACES.get(key, "")
    return face, float(font[2]) if font else 0, _paint(ink[1].split()) if ink else None


def _paint(parts: Sequence[Any]) -> Code | None:
    function = {1: "luma", 3: "rgb", 4: "cmyk"}.get(len(parts))
    shares = (Code(f"{min(abs(float(part)), 1):.1%}") for part in parts)
    return call(function, *shares) if function else None


def _as_appearance(sheet: PageObject, widget: Widget, pdf: PdfWriter) -> Any:
    stream = StreamObject()
    drawing = sheet.get_contents()
    stream.set_data(drawing.get_data() if drawing is not None else b"")
    entries = {
        "/Type": NameObject("/XObject"),
        "/Subtype": NameObject("/Form"),
        "/BBox": ArrayObject(map(FloatObject, (0, 0, *_size(widget)))),
        "/Matrix": ArrayObject(map(FloatObject, Transformation().rotate(_turn(widget)).ctm)),
        "/Resources": sheet["/Resources"].clone(pdf),
    }
    stream.update({NameObject(key): value for key, value in entries.items()})
    return pdf._add_object(stream)  # A stream must stand alone, and pypdf has no public way.

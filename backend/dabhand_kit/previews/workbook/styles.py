"""How cells look. Each look is sent once, however many cells have it."""

import json
from typing import Any

from openpyxl.styles.numbers import BUILTIN_FORMATS

from dabhand_kit.previews.parts import Element, Parts, setting
from dabhand_kit.previews.workbook.colours import Colours

Look = dict[str, Any]

# Excel writes these two in the reader's own way, and this way cannot be misread.
_DATES = {14: "yyyy-mm-dd", 22: "yyyy-mm-dd hh:mm"}
_LINES = {"medium": "2px solid", "thick": "3px solid", "double": "3px double"}
_ACROSS = {"left": "left", "right": "right", "center": "center", "centerContinuous": "center"}
_DOWN = {"top": "top", "center": "middle"}
_FLAGS = {"bold": "b", "italic": "i", "underline": "u", "struck": "strike"}


class Styles:
    def __init__(self, parts: Parts, main: str, colours: Colours) -> None:
        self._roots = [parts.xml(name) for name in parts.related(main, "/styles")]
        self._colours = colours
        own = {int(f.get("numFmtId", "0")): f.get("formatCode", "") for f in self._all("numFmts")}
        self._formats = {**BUILTIN_FORMATS, **_DATES, **own}
        self._lists = {n: self._all(n) for n in ("cellXfs", "fonts", "fills", "borders", "dxfs")}
        self._looks: dict[int, Look] = {}
        self._numbers: dict[str, int] = {"{}": 0}

    @property
    def used(self) -> list[Look]:
        return list(map(json.loads, self._numbers))

    def number(self, look: Look) -> int:
        """Its place in `used`."""
        return self._numbers.setdefault(json.dumps(look), len(self._numbers))

    def of_cell(self, index: int) -> Look:
        if index not in self._looks:
            style = self._item("cellXfs", index)
            self._looks[index] = {} if style is None else self._read(style)
        return self._looks[index]

    def of_rule(self, index: int) -> Look:
        """What a conditional format changes."""
        if (change := self._item("dxfs", index)) is None:
            return {}
        fills = (change.find(f"{{*}}fill/*/{{*}}{name}") for name in ("bgColor", "fgColor"))
        fill = next(filter(None, map(self._colours.of, fills)), None)
        return _given(self._font(change.find("{*}font")) | {"fill": fill})

    def _read(self, style: Element) -> Look:
        font, fill, border = (
            self._item(f"{name}s", int(style.get(f"{name}Id", "0")))
            for name in ("font", "fill", "border")
        )
        look = {
            "format": self._formats.get(int(style.get("numFmtId", "0"))),
            "fill": self._fill(fill),
            "horizontal": _ACROSS.get(setting(style, "alignment", "horizontal")),
            "vertical": _DOWN.get(setting(style, "alignment", "vertical")),
            "wraps": setting(style, "alignment", "wrapText") in ("1", "true"),
            "indent": int(float(setting(style, "alignment", "indent") or 0)),
        }
        sides = {side: self._line(border, side) for side in ("top", "right", "bottom", "left")}
        return _given(look | self._font(font) | sides)

    def _font(self, font: Element | None) -> Look:
        if font is None:
            return {}
        flags = {
            name: font.find(f"{{*}}{tag}") is not None
            and setting(font, tag) not in ("0", "false", "none")
            for name, tag in _FLAGS.items()
        }
        return flags | {
            "font": setting(font, "name"),
            "size": float(setting(font, "sz") or 0),
            "colour": self._colours.of(font.find("{*}color")),
        }

    def _fill(self, fill: Element | None) -> str | None:
        if fill is None:
            return None
        if setting(fill, "patternFill", "patternType") == "solid":
            return self._colours.of(fill.find("*/{*}fgColor"))
        return self._colours.of(fill.find("{*}gradientFill/*/{*}color"))

    def _line(self, border: Element | None, side: str) -> str | None:
        if border is None or (kind := setting(border, side, "style")) in ("", "none"):
            return None
        colour = self._colours.of(border.find(f"{{*}}{side}/{{*}}color")) or "#000000"
        return f"{_LINES.get(kind, '1px solid')} {colour}"

    def _item(self, name: str, index: int) -> Element | None:
        return self._lists[name][index] if index < len(self._lists[name]) else None

    def _all(self, name: str) -> list[Element]:
        return [item for root in self._roots for item in root.iterfind(f"{{*}}{name}/*")]


def _given(look: Look) -> Look:
    return {name: value for name, value in look.items() if value}

"""Word's formatting, which comes in layers: direct, then styles, then the document's defaults."""

import re
from collections.abc import Iterable, Iterator

from typesetting.code import NONE, Code, colour, points
from word.parts import Element, Part, attribute, child

_POINTS = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}


class Layers:
    """The first layer that has a property decides it."""

    def __init__(self, layers: Iterable[Element | None]) -> None:
        self.layers = [layer for layer in layers if layer is not None]

    def all(self, path: str) -> Iterator[Element]:
        return (found for layer in self.layers if (found := child(layer, path)) is not None)

    def first(self, path: str) -> Element | None:
        return next(self.all(path), None)

    def value(self, path: str, *names: str) -> str:
        values = (attribute(found, name) for found in self.all(path) for name in names or ["val"])
        return next(filter(None, values), "")

    def length(self, path: str, *names: str, default: float = 0) -> float:
        return in_points(self.value(path, *names), default)

    def is_on(self, path: str) -> bool:
        found = self.first(path)
        return found is not None and attribute(found) not in ("0", "false", "off", "none")


class Styles:
    def __init__(self, main: Part) -> None:
        styles, theme = main.related("styles"), main.related("theme")
        found = list(styles.root.iterfind("{*}style")) if styles else []
        self._by_id = {attribute(style, "styleId"): style for style in found}
        self._usual = {
            attribute(style, "type"): style
            for style in found
            if attribute(style, "default") in ("1", "true")
        }
        defaults = child(styles.root, "docDefaults") if styles else None
        self.defaults = [child(defaults, "pPrDefault"), child(defaults, "rPrDefault")]
        self.theme = child(theme.root, "themeElements") if theme else None

    def chain(self, id: str, kind: str) -> list[Element]:
        """A style, and those that it is based on."""
        chain: list[Element] = []
        style = self._by_id.get(id, self._usual.get(kind))
        while style is not None and style not in chain:
            chain.append(style)
            style = self._by_id.get(attribute(child(style, "basedOn")))
        return chain

    def font(self, look: Layers) -> str:
        for fonts in look.all("rPr/rFonts"):
            if of_theme := attribute(fonts, "asciiTheme"):
                path = f"fontScheme/{of_theme[:5]}Font/latin"
                return attribute(child(self.theme, path), "typeface")
            if name := attribute(fonts, "ascii"):
                return name
        return ""


def in_points(value: str, default: float = 0) -> float:
    """A bare number counts twentieths of a point."""
    found = re.fullmatch(r"(-?\d+(?:\.\d+)?)(pt|in|cm|mm)?", value)
    return float(found[1]) * _POINTS.get(found[2], 1 / 20) if found else default


def whole(value: str, default: int = 0) -> int:
    return int(value) if re.fullmatch(r"-?\d{1,12}", value) else default


def paint(value: str) -> Code | None:
    return colour(value) if re.fullmatch("[0-9A-Fa-f]{6}", value) else None


def stroke(border: Element | None) -> Code | None:
    if border is None:
        return None
    if attribute(border) in ("nil", "none"):
        return NONE
    thickness = max(whole(attribute(border, "sz"), 4) / 8, 0.25)
    return Code(f"{points(thickness)} + {paint(attribute(border, 'color')) or 'black'}")

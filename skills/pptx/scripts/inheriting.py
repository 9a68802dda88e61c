"""The look that a shape's text takes from its layout and master, where it has none of its own."""

from typing import Any

from pptx.util import Pt

from deck import Shape

_INSETS = {"lIns": 91_440, "rIns": 91_440, "tIns": 45_720, "bIns": 45_720}


class Look:
    """Of one paragraph."""

    def __init__(self, shape: Shape, paragraph: Any = None) -> None:
        level = paragraph.level + 1 if paragraph is not None else 1
        lists = [one.element.find("{*}txBody/{*}lstStyle") for one in _ancestry(shape)]
        if shape.is_placeholder:
            is_title = shape.element.ph.get("type") in ("title", "ctrTitle")
            master = shape.part.slide_layout.slide_master.element
            lists.append(master.find(f".//{{*}}{'title' if is_title else 'body'}Style"))
        levels = [one.find(f"{{*}}lvl{level}pPr") for one in lists if one is not None]
        own = paragraph._p.pPr if paragraph is not None else None
        self._levels = [one for one in (own, *levels) if one is not None]
        runs = paragraph._p.findall("{*}r/{*}rPr")[:1] if paragraph is not None else []
        self._fonts = [
            *runs,
            *(f for one in levels if one is not None for f in one.iterfind("{*}defRPr")),
        ]

    @property
    def size(self) -> float:
        return int(_first(self._fonts, "sz", 1800)) / 100

    @property
    def bold(self) -> bool:
        return _first(self._fonts, "b", "0") in ("1", "true")

    @property
    def capitals(self) -> bool:
        return bool(_first(self._fonts, "cap", "none") != "none")

    @property
    def indent(self) -> float:
        return int(_first(self._levels, "marL", 0)) / Pt(1)

    @property
    def has_bullet(self) -> bool:
        tags = ("{*}buNone", "{*}buChar", "{*}buAutoNum", "{*}buBlip")
        marks = [mark.tag for level in self._levels for mark in level.iterchildren(*tags)]
        return bool(marks) and not marks[0].endswith("buNone")

    @property
    def colour(self) -> Any:
        """Its `solidFill` element, if any."""
        return next((fill for font in self._fonts for fill in font.iterfind("{*}solidFill")), None)

    def spacing(self, tag: str, line: float, usual: float) -> float:
        """`lnSpc`, `spcBef` or `spcAft`, given the height of a line."""
        for given in (space for level in self._levels for space in level.iterfind(f"{{*}}{tag}/*")):
            amount = given.get("val")
            if given.tag.endswith("spcPts"):
                return int(amount) / 100
            return line * (float(amount[:-1]) / 100 if "%" in amount else int(amount) / 100_000)
        return usual


def room_in(shape: Shape) -> tuple[float, float]:
    """The width and height that its text has."""
    frames = [f for one in _ancestry(shape) for f in one.element.iterfind("{*}txBody/{*}bodyPr")]
    left, right, top, bottom = (int(_first(frames, *inset)) for inset in _INSETS.items())
    return ((shape.width or 0) - left - right) / Pt(1), ((shape.height or 0) - top - bottom) / Pt(1)


def _ancestry(shape: Shape) -> list[Shape]:
    shapes = [shape]
    while (base := getattr(shapes[-1], "_base_placeholder", None)) is not None:
        shapes.append(base)
    return shapes


def _first(elements: list[Any], attribute: str, usual: Any) -> Any:
    return next((e.get(attribute) for e in elements if e.get(attribute) is not None), usual)

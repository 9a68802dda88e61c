"""Number formats, by the styles that have them. cellrune sees those of filled cells only."""

from copy import deepcopy

from lxml import etree
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE

from dabhand_kit.parts import add_child
from dabhand_kit.workbook.package import MAIN, Package

_STYLES = "application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml"
_PLAIN = f"""<styleSheet xmlns="{MAIN}"><fonts><font/></fonts>
<fills><fill><patternFill/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/></cellXfs>
</styleSheet>"""
"""The simplest writers leave styles out."""


class NumberFormats:
    def __init__(self, package: Package) -> None:
        if not package.linked(package.main, "styles"):
            plain = etree.fromstring(_PLAIN)
            package.add(package.main, "styles", _STYLES, plain, "xl/styles.xml")
        self._sheet = package.tree(package.linked(package.main, "styles")[0])
        self._styles = self._sheet.find("{*}cellXfs")
        custom = self._sheet.iterfind("{*}numFmts/*")
        self._codes = BUILTIN_FORMATS | {
            int(f.get("numFmtId")): f.get("formatCode") for f in custom
        }
        self._made: dict[tuple[int, str], int] = {}

    def of(self, style: int) -> str:
        return self._codes.get(int(self._styles[style].get("numFmtId", 0)), "")

    def restyled(self, style: int, code: str) -> int:
        """A style that is the same but for its number format."""
        if (style, code) not in self._made:
            copy = deepcopy(self._styles[style])
            copy.attrib.update({"numFmtId": str(self._id_of(code)), "applyNumberFormat": "1"})
            self._made[style, code] = len(self._styles)
            self._styles.append(copy)
            self._styles.set("count", str(len(self._styles)))
        return self._made[style, code]

    def _id_of(self, code: str) -> int:
        if code not in self._codes.values():
            if (listed := self._sheet.find("{*}numFmts")) is None:
                self._sheet.insert(0, listed := add_child(self._sheet, "numFmts"))
            # Conditional formats draw on the same numbers.
            taken = (int(one.get("numFmtId")) for one in self._sheet.iter("{*}numFmt"))
            id = max([BUILTIN_FORMATS_MAX_SIZE, *taken]) + 1
            add_child(listed, "numFmt", numFmtId=str(id), formatCode=code)
            listed.set("count", str(len(listed)))
            self._codes[id] = code
        return next(id for id, known in self._codes.items() if known == code)

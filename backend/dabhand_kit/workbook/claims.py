"""Which figures a workbook's values are, by its maker's word. `hand_over` checks each claim.

So a workbook can hold real values, which calculate and sort, before it is handed over.
"""

import json
from contextlib import suppress
from dataclasses import astuple, dataclass, field

from lxml import etree

from dabhand_kit.handing.survey import Claim
from dabhand_kit.workbook.package import Package

_PART = "customXml/dabhand-claims.xml"
_NAMESPACE = "urn:dabhand:claims"


@dataclass
class Claims:
    cells: dict[str, dict[tuple[int, int], str]] = field(default_factory=dict)
    """The reference of each cell that is one figure, by sheet and then by column and row."""
    texts: dict[str, list[Claim]] = field(default_factory=dict)
    """The figures within a text, wherever it stands."""
    names: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, package: Package) -> "Claims":
        claims = cls()
        with suppress(ValueError, TypeError):
            listed = package.tree(_PART).text if _PART in package.parts else ""
            cells, texts, names = json.loads(listed)
            for sheet, column, row, reference in cells:
                claims.cells.setdefault(sheet, {})[column, row] = reference
            for text, start, end, reference in texts:
                claims.texts.setdefault(text, []).append(Claim(start, end, reference))
            claims.names = dict(names)
        return claims

    def write(self, package: Package) -> None:
        """In place of any that it has."""
        package.remove(package.main, _PART)
        cells = [[sheet, *at, on[at]] for sheet, on in self.cells.items() for at in on]
        texts = [[text, *astuple(one)] for text, within in self.texts.items() for one in within]
        if cells or texts or self.names:
            tree = etree.fromstring(f'<claims xmlns="{_NAMESPACE}"/>')
            tree.text = json.dumps([cells, texts, self.names], separators=(",", ":"))
            package.add(package.main, "customXml", "application/xml", tree, _PART)

"""What a workbook holds besides its cells, which is what other libraries drop."""

import re
from collections import Counter

from dabhand_kit.workbook.package import Package

_ELEMENTS = {
    "charts": "chart",
    "pictures": "pic",
    "shapes and text boxes": "sp",
    "comments": "comment",
    "validation rules": "dataValidation",
    "conditional formats": "cfRule",
    "sparklines": "sparkline",
    "controls": "control",
    "embedded files": "oleObject",
    "pictures in headers": "legacyDrawingHF",
}
_PARTS = {
    "macros": "vbaProject.bin",
    "pivot tables": r"pivotTables/[^/]+\.xml",
    "slicers": r"slicers/[^/]+\.xml",
    "comment threads": r"threadedComments/[^/]+\.xml",
    "links to other workbooks": r"externalLinks/[^/]+\.xml",
    "data connections": "connections.xml",
    "pictures in cells": "richData/rdrichvalue.xml",
}


def features_of(package: Package) -> Counter[str]:
    kinds = ("worksheet+xml", "drawing+xml", "comments+xml")
    trees = [tree for kind in kinds for tree in package.trees(kind)]
    found = Counter(n for n, tag in _ELEMENTS.items() for t in trees for _ in t.iter(f"{{*}}{tag}"))
    found.update(
        n for n, end in _PARTS.items() for part in package.parts if re.search(f"{end}$", part)
    )
    return found

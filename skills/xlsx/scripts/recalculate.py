"""Give results to the formulas of a workbook that code wrote: recalculate.py WORKBOOK [ORIGINAL]"""

import sys
from pathlib import Path

from dabhand_kit.options import blaming
from dabhand_kit.script import finish
from dabhand_kit.workbook.calculation import calculate
from dabhand_kit.workbook.claims import Claims
from dabhand_kit.workbook.figure_names import name_references
from dabhand_kit.workbook.package import Package
from features import features_of
from saving import described


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit("Give the workbook's path, and the original's if it was made from another.")
    path, original = Path(sys.argv[1]), Path(sys.argv[-1])
    with blaming(original):
        before = Package(original.read_bytes())
    with blaming(path):
        package = Package(path.read_bytes())
        # openpyxl drops them. One whose cell has changed is untraced when it is handed over.
        Claims.of(before).write(package)
        name_references(package)
        content, problems = calculate(package.to_bytes())
    lost = features_of(before) - features_of(Package(content))
    path.write_bytes(content)
    result = {"workbook": str(path), "problems": described(problems), "lost": lost}
    finish(result, did="Calculated the workbook")


if __name__ == "__main__":
    main()

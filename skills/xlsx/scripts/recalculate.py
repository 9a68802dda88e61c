"""Give results to the formulas of a workbook that code wrote: recalculate.py WORKBOOK [ORIGINAL]"""

import sys
from pathlib import Path

from dabhand_kit.options import blaming
from dabhand_kit.script import finish
from dabhand_kit.workbook.calculation import calculate
from dabhand_kit.workbook.package import Package
from features import features_of
from saving import described


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit("Give the workbook's path, and the original's if it was made from another.")
    path, original = Path(sys.argv[1]), Path(sys.argv[-1])
    with blaming(path):
        content, problems = calculate(path.read_bytes())
    with blaming(original):
        lost = features_of(Package(original.read_bytes())) - features_of(Package(content))
    path.write_bytes(content)
    result = {"workbook": str(path), "problems": described(problems), "lost": lost}
    finish(result, did="Calculated the workbook")


if __name__ == "__main__":
    main()

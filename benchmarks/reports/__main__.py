"""Writes reports, reads each by rule alone, and fails if any value is wrong."""

import argparse
import shutil
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from .files import CONVERTED, WRITERS, convert
from .judging import Outcome, judge
from .report import Report, generate


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="5")
    parser.add_argument("--documents", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the files")
    parser.add_argument("--reviews", action="store_true", help="say why each went to review")
    options = parser.parse_args()
    reports = [generate(f"{options.seed}-{n}") for n in range(options.documents)]
    tallies: dict[str, Counter[Outcome]] = defaultdict(Counter)
    with TemporaryDirectory() as scratch:
        paths = _written(reports, options.keep or Path(scratch), Path(scratch, "profile"))
        for report, path in zip(reports, paths, strict=True):
            verdict = judge(report, path.read_bytes(), path.name)
            kind = "traps" if report.is_a_trap else "exact reports"
            for group in ("all", kind, f"format {path.suffix}", f"locale {report.locale}"):
                tallies[group][verdict.outcome] += 1
            is_needless = verdict.outcome == "review" and not report.is_a_trap
            if verdict.outcome in ("wrong", "missed") or (is_needless and options.reviews):
                print(f"{verdict.outcome}: {path.name} ({report.layout}): {verdict.why}")
    print(f"{'':16}", *(f"{x:>7}" for x in (*get_args(Outcome), "share")))
    for group, tally in sorted(tallies.items(), key=lambda item: (item[0][0] in "fl", item[0])):
        counts = (f"{tally[outcome]:7}" for outcome in get_args(Outcome))
        print(f"{group:16}", *counts, f"{tally['read'] / tally.total():7.1%}")
    return 1 if tallies["all"]["wrong"] else 0


def _written(reports: Sequence[Report], folder: Path, profile: Path) -> list[Path]:
    """Each in the next format in turn."""
    converted = CONVERTED if shutil.which("soffice") else {}
    if not converted:
        print(f"LibreOffice is not installed, so these are left out: {', '.join(CONVERTED)}.")
    endings = [*WRITERS, *converted]
    folder.mkdir(parents=True, exist_ok=True)
    paths, waiting = [], defaultdict(list)
    for number, report in enumerate(reports):
        ending = endings[number % len(endings)]
        written = converted.get(ending, ending)
        path = folder / f"report {number}.{written}"
        path.write_bytes(WRITERS[written](report.pages))
        waiting[ending].append(path)
        paths.append(path.with_suffix(f".{ending}") if ending in converted else path)
    for ending in converted.keys() & waiting.keys():
        convert(waiting[ending], ending, profile)
    return paths


sys.exit(main())

"""How long `dabhand skills import` takes for 1,000 skills, and for 100, each on a new server."""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from served import served

_FEW, _MANY = 100, 1000
_INSTRUCTIONS = """\
---
name: report-{n}
description: Fetches the figures of branch {n} and totals them. Use when: a report is due.
---
# Branch {n}

```bash
python scripts/fetch.py --month <month>
```
"""
_STEP = "{step}. Check line {step} of branch {n}'s ledger against last month's, and note any gap.\n"
_FUNCTION = """
def total_{step}(rows):
    return sum(row["amount"] for row in rows if row["branch"] == {n} and row["line"] > {step})
"""
_FETCH = """
if __name__ == "__main__":
    key = {{"Authorization": os.environ["BRANCH_{n}_KEY"]}}
    print(yaml.dump(total_1(requests.get("https://b{n}.example/rows", headers=key).json())))
"""

Files = dict[str, str]


@dataclass(frozen=True)
class Timed:
    seconds: float
    imported: int
    refused: int
    updates: int


def generated() -> Iterator[Files]:
    """No two files are alike, so none is scanned or stored once for many."""
    for n in range(_MANY):
        steps = "".join(_STEP.format(step=step, n=n) for step in range(1, 61))
        functions = "".join(_FUNCTION.format(step=step, n=n) for step in range(1, 31))
        files = {
            "SKILL.md": _INSTRUCTIONS.format(n=n) + steps,
            "references/steps.md": steps,
            "scripts/fetch.py": f"import os, requests, yaml\n{functions}{_FETCH.format(n=n)}",
            "scripts/tidy.sh": f'#!/bin/sh\nsort -u "$1" | head -n {n + 1} > tidy.txt\n',
        }
        yield {f"skills/report-{n}/{path}": text for path, text in files.items()}


def published(texts: Path) -> Iterator[Files]:
    with gzip.open(texts, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            yield {f"{row['repo']}/{row['path']}": row["text"]}


def _settings() -> dict[str, str]:
    return {"embedding_model": "off", "sandbox": os.environ.get("DABHAND_SANDBOX", "bubblewrap")}


def timed(skills: Iterator[Files]) -> Timed:
    with tempfile.TemporaryDirectory() as folder, served(**_settings()) as server:
        with zipfile.ZipFile(path := Path(folder, "skills.zip"), "w", zipfile.ZIP_DEFLATED) as zip:
            for files in skills:
                for name, text in files.items():
                    zip.writestr(name, text)
        server.wait_until_warm()
        program = Path(sys.executable).with_name("dabhand")
        command = [str(program), "skills", "import", str(path), "--on-conflict", "rename", "--json"]
        start = time.perf_counter()
        ran = subprocess.run(command, env=server.environment, capture_output=True, text=True)
        seconds = time.perf_counter() - start
    if ran.returncode:
        sys.exit(ran.stdout[-2000:] + ran.stderr[-2000:])
    reply = json.loads(ran.stdout)
    found = [finding for skill in reply["imported"] for finding in skill["findings"]]
    if any(one["kind"] == "unscanned" and one["severity"] == "high" for one in found):
        sys.exit("Some skills were not scanned, so the time would mean nothing.")
    updates = ran.stderr.count("Scanning: ")
    return Timed(seconds, len(reply["imported"]), len(reply["refused"]), updates)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "texts",
        nargs="?",
        type=Path,
        help="A gzipped file of {repo, path, text} lines, in place of generated skills.",
    )
    texts = parser.parse_args().texts
    few, many = (
        timed(islice(published(texts) if texts else generated(), n)) for n in (_FEW, _MANY)
    )
    print("| Imported | Refused | Seconds | Progress updates |\n|---|---|---|---|")
    for one in (few, many):
        print(f"| {one.imported:,} | {one.refused} | {one.seconds:.1f} | {one.updates} |")
    print(f"\n{_MANY:,} skills took {many.seconds / few.seconds:.1f} times as long as {_FEW}.")


if __name__ == "__main__":
    main()

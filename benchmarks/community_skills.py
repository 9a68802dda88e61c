"""How many published skills load, and how many the scan alarms at.

Takes a JSON-lines file, perhaps gzipped, or a folder that holds `skills.jsonl.gz`. Each line has a
skill's `repo`, `path` and `text`. Nothing in them is run.
"""

import gzip
import json
import sys
import time
from collections import Counter
from pathlib import Path, PurePosixPath

from dabhand.errors import BadInput
from dabhand.skills.front_matter import read_skill
from dabhand_kit.scan.report import report_on


def outcomes(path: str, text: str) -> list[str]:
    findings = report_on({"SKILL.md": text.encode()})["findings"]
    met = ["Texts", f"Gravest finding: {findings[0]['severity'] if findings else 'none'}"]
    if not text.lstrip("\ufeff \t\r\n").startswith("---"):
        return met
    try:
        skill = read_skill(text.encode(), PurePosixPath(path).parent.name)
    except BadInput as error:
        print(f"{path}: {error}", file=sys.stderr)
        return [*met, "With front matter"]
    return [
        *met,
        "With front matter",
        "Of those, loaded",
        *["With warnings"] * bool(skill.warnings),
    ]


def main(source: Path) -> None:
    content = (source / "skills.jsonl.gz" if source.is_dir() else source).read_bytes()
    content = gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
    skills = [json.loads(line) for line in content.splitlines()]
    repositories = sorted({skill["repo"] for skill in skills}, key=str.lower)
    halves: list[Counter[str]] = [Counter(), Counter()]
    started = time.process_time()
    for skill in skills:
        halves[repositories.index(skill["repo"]) % 2].update(outcomes(skill["path"], skill["text"]))
    print("| | All | Odd repositories | Even repositories |\n|---|---|---|---|")
    gravest = [f"Gravest finding: {one}" for one in ("high", "medium", "low", "none")]
    for row in ("Texts", "With front matter", "Of those, loaded", "With warnings", *gravest):
        cells = (
            f"{count[row]:,}" + f" ({count[row] / (count['Texts'] or 1):.1%})" * (row in gravest)
            for count in (halves[0] + halves[1], *halves)
        )
        print(f"| {row} | {' | '.join(cells)} |")
    print(f"\n{time.process_time() - started:.0f} s of processor time")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1] or not Path(sys.argv[1]).exists():
        sys.exit("Name the collection: make benchmark-skills SKILLS=path/to/skills.jsonl.gz")
    main(Path(sys.argv[1]))

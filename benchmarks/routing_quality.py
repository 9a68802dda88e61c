"""How often `GET /api/skills?q=` finds the skill that a request was written for.

The folder has `skills.jsonl.gz`, of {repo, path, text} lines, and `requests.jsonl`, of
{request, skill, repo} lines.
"""

import gzip
import json
import re
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from dabhand.skills.front_matter import read_skill
from dabhand.skills.skill import BrokenSkill
from served import Served, served

_FIRST, _IN_EIGHT = 0.70, 0.95


def _unpack(texts: Path, folder: Path) -> dict[tuple[str, str], set[str]]:
    """A taken name gets a number, so that none is shadowed. Gives the names that each has now."""
    names, taken = defaultdict(set), Counter[str]()
    with gzip.open(texts, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            try:
                name = read_skill(row["text"].encode(), Path(row["path"]).parent.name).name
            except BrokenSkill:
                continue
            taken[name] += 1
            new, text = name, row["text"]
            if taken[name] > 1:
                new = f"{name}-{taken[name]}"
                text = re.sub(r"(?m)^name:.*", f"name: {new}", text, count=1)
            (folder / new).mkdir(parents=True)
            (folder / new / "SKILL.md").write_text(text, encoding="utf-8")
            names[row["repo"], name].add(new)
    return names


def _shares(server: Served, wanted: list[tuple[str, set[str]]]) -> tuple[float, float]:
    first = in_eight = 0
    for request, right in wanted:
        reply = server.http.get("/skills", params={"q": request, "limit": 8})
        hits = [one["name"] in right for one in reply.raise_for_status().json()]
        first, in_eight = first + any(hits[:1]), in_eight + any(hits)
    return first / len(wanted), in_eight / len(wanted)


def quality(data: Path, settings: dict[str, object]) -> list[str]:
    """Prints a table, and gives what misses its target."""
    rows = map(json.loads, (data / "requests.jsonl").read_text(encoding="utf-8").splitlines())
    with tempfile.TemporaryDirectory() as folder:
        names = _unpack(data / "skills.jsonl.gz", Path(folder))
        wanted = [(row["request"], names[row["repo"], row["skill"]]) for row in rows]
        print(f"{sum(map(len, names.values())):,} skills, {len(wanted)} requests.\n")
        print("| Ranked by | First | In the first eight | Seconds to index |\n|---|---|---|---|")
        for way, its_own in (("Words", {"embedding_model": "off"}), ("Words and meaning", {})):
            with served(**settings | its_own, skills_dir=folder) as server:
                start = time.perf_counter()
                server.wait_until_indexed()
                seconds = time.perf_counter() - start
                first, in_eight = _shares(server, wanted)
            print(f"| {way} | {first:.1%} | {in_eight:.1%} | {seconds:.0f} |", flush=True)
    return ["the ranking"] if first < _FIRST or in_eight < _IN_EIGHT else []

"""One skill's report: each file's notes, folded and bounded."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from typing import Any

from dabhand_kit.scan.alarms import SEVERITIES, TOO_LARGE, Alarm
from dabhand_kit.scan.binaries import is_media
from dabhand_kit.scan.languages import text_of
from dabhand_kit.scan.notes import Finding, Notes
from dabhand_kit.scan.syntax import read

_MOST_FINDINGS, _MOST_REACHES, _EXCERPT = 100, 60, 160
_MOST_ALIKE = {"high": 5, "medium": 3, "low": 1}
"""In one file."""
_UNSEEN = re.compile("[\u034f\u115f\u1160\u2800\u3164\ufe00-\ufe0e\uffa0\U000e0100-\U000e01ef]")


def report_on(files: Mapping[str, bytes], cut: Container[str] = ()) -> dict[str, Any]:
    notes = {path: read(path, files[path]) for path in sorted(files, key=_instructions_first)}
    findings: list[dict[str, Any]] = []
    for path, noted in notes.items():
        is_unread = path in cut and not is_media(files[path])
        found = [*noted.findings, *([Finding(TOO_LARGE, 1)] if is_unread else [])]
        findings += _folded(path, files[path], found) if found else []
    return {"findings": _bounded(findings), "reaches": _reaches(notes)}


def _instructions_first(path: str) -> tuple[bool, bool, str]:
    return path.lower() != "skill.md", path.startswith("../"), path


def _folded(path: str, content: bytes, found: list[Finding]) -> Iterator[dict[str, Any]]:
    lines = (text_of(content) or "").split("\n")
    gravest: dict[tuple[int, str], Finding] = {}
    for finding in sorted(found, key=lambda one: (one.line, SEVERITIES.index(one.alarm.severity))):
        gravest.setdefault((finding.line, finding.alarm.kind), finding)
    alike: dict[Alarm, list[Finding]] = defaultdict(list)
    for finding in gravest.values():
        alike[finding.alarm].append(finding)
    for alarm, findings in alike.items():
        shown: dict[str, int] = {}
        for _, line, column in findings[:1000]:
            if len(shown) < _MOST_ALIKE[alarm.severity]:
                has_text = alarm.kind != "binary" and line <= len(lines)
                shown.setdefault(_excerpt(lines[line - 1], column) if has_text else "", line)
        for count, (excerpt, line) in enumerate(shown.items(), 1):
            more = len(findings) - count if count == len(shown) else 0
            rest = f" The same is on {more:,} more line{'s' * (more > 1)} of this file."
            yield {
                "kind": alarm.kind,
                "severity": alarm.severity,
                "file": path,
                "line": line,
                "excerpt": excerpt,
                "explanation": _spelt_out(alarm.explanation) + rest * bool(more),
            }


def _excerpt(line: str, column: int) -> str:
    start = max(column - 30, 0) if len(line) > _EXCERPT else 0
    text = re.sub(r"[ \t]+", " ", line[start : start + 4000]).strip(" ")
    text = "…" * bool(line[:start].strip()) + _spelt_out(text[: _EXCERPT + 1])
    return text if len(text) <= _EXCERPT else f"{text[: _EXCERPT - 1]}…"


def _spelt_out(text: str) -> str:
    """Tag characters are invisible copies of ordinary letters, so they are shown as those."""
    if text.isascii() and text.isprintable():
        return text
    text = re.sub(
        "[\U000e0020-\U000e007e]+",
        lambda run: f"[hidden: {''.join(chr(ord(tag) - 0xE0000) for tag in run[0])}]",
        text,
    )
    return "".join(f"[U+{ord(one):04X}]" if _is_unseen(one) else one for one in text)


def _is_unseen(character: str) -> bool:
    kind = unicodedata.category(character)
    return kind[0] == "C" or kind in ("Zl", "Zp") or bool(_UNSEEN.match(character))


def _bounded(findings: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The gravest first. Kinds and files take turns, so that no flood of one hides another."""
    turns: dict[int, tuple[int, int]] = {}
    seen: Counter[tuple[str, ...]] = Counter()
    for place, finding in enumerate(findings):
        seen[alike := (finding["severity"], finding["kind"], finding["file"])] += 1
        seen[turn := (*alike[:2], str(seen[alike]), "")] += 1
        turns[place] = (SEVERITIES.index(finding["severity"]), seen[turn] * seen[alike])
    chosen = sorted(turns, key=turns.__getitem__)[:_MOST_FINDINGS]
    kept = [findings[place] for place in sorted(chosen, key=lambda one: (turns[one][0], one))]
    if left_out := len(findings) - len(kept):
        kept[-1]["explanation"] += f" Further findings are not listed ({left_out:,})."
    return kept


def _reaches(notes: Mapping[str, Notes]) -> list[dict[str, Any]]:
    own = {name for noted in notes.values() for name in noted.variables_set}
    reaches: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
    for path, noted in notes.items():
        for (kind, target), line in noted.reaches.items():
            if len(reaches[kind]) < _MOST_REACHES and not (kind == "secret" and target in own):
                reach = {"kind": kind, "target": target, "file": path, "line": line}
                # The script that uses a secret says more than the sentence that asks for it.
                known = reaches[kind].setdefault(target, reach)
                if kind == "secret" and known["file"].endswith(".md") and not path.endswith(".md"):
                    known.update(reach)
    return [reach for alike in reaches.values() for reach in alike.values()]

"""Runs, their calls and their differences, as lines for a terminal."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from dabhand.cli.questions import Json
from dabhand.wording import shortened

_MOST_LINES = 40
_VALUES = {"inputs": "Inputs", "outputs": "Outputs", "ending": "How they ended"}
_CONTENTS = {"input_files": "Input files", "skills": "Skills", "files": "Files handed over"}


def run_line(run: Json) -> str:
    began = datetime.fromisoformat(run["started_at"]).astimezone()
    kind, title = run["kind"], shortened(run["title"], 70)
    return f"{run['id']}  {began:%Y-%m-%d %H:%M}  {run['status']:<9}  {kind:<8}  {title}"


def log_line(call: Json) -> str:
    began, usage, facts = datetime.fromisoformat(call["started_at"]), call["usage"], []
    if call["ended_at"]:
        facts.append(f"{(datetime.fromisoformat(call['ended_at']) - began).total_seconds():.2f} s")
    if usage["cpu_seconds"] is not None:
        facts += [
            f"{usage['cpu_seconds']:.2f} s CPU",
            f"{usage['peak_memory_bytes'] / 1e6:,.0f} MB",
        ]
    if usage["sent_bytes"] or usage["received_bytes"]:
        facts.append(f"{usage['sent_bytes']:,} bytes sent, {usage['received_bytes']:,} received")
    mark = "✗" if call["error"] else "✓" if call["ended_at"] else "…"
    line = f"{began.astimezone():%H:%M:%S} {mark} {call['title']}"
    line += f" ({', '.join([call['tool'], *facts])})"
    return f"{line}\n           {call['error']}" if call["error"] else line


def diff_lines(diff: Json) -> Iterator[str]:
    yield diff["summary"]
    if step := diff["first_difference"]:
        yield from _section("That step was given", [*map(_value, step["arguments"])])
        yield from _section("That step gave", [*map(_value, step["result"])])
    yield from _section("Figures", [*map(_figure, diff["figures"])])
    for name, heading in _VALUES.items():
        yield from _section(heading, [*map(_value, diff[name])])
    for name, heading in _CONTENTS.items():
        yield from _section(heading, [f"{one['name']}: {one['change']}" for one in diff[name]])


def _section(heading: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield f"\n{heading}:"
        yield from (f"  {line}" for line in lines[:_MOST_LINES])
    if len(lines) > _MOST_LINES:
        yield f"  and {len(lines) - _MOST_LINES:,} more, which --json lists"


def _figure(change: Json) -> str:
    first, second = change["a"] or change["b"], change["b"] or change["a"]
    where = (first["source"] == second["source"] and first["source"]) or first["place"]
    return _arrow(change["label"] + f" ({where})" * bool(where), change["before"], change["after"])


def _value(change: Json) -> str:
    return _arrow(change["name"] or "value", _text(change["before"]), _text(change["after"]))


def _text(value: Any) -> str | None:
    return None if value is None else shortened(json.dumps(value, ensure_ascii=False), 120)


def _arrow(name: str, before: str | None, after: str | None) -> str:
    if before is None or after is None:
        return f"{name}: {before} (gone)" if after is None else f"{name}: {after} (added)"
    return f"{name}: {before} → {after}"

"""Reading what a trial's sandbox says. The scripts ran there, so they may have written it."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection
from typing import Literal

from pydantic import BaseModel, Field

from dabhand.conversations.paths import DRIVE, is_within
from dabhand.sandbox.jobs import Outcome
from dabhand.skills.inspection.reaches import grantable
from dabhand.skills.inspection.report import Attempt, Reach, ScriptTried
from dabhand.wording import visible
from dabhand_kit.trial.stand_ins import STAND_IN, host_pattern

_MOST_OF_A_KIND = 15
_REFUSED = re.compile(
    "No network capability|ProxyError|name resolution|unreachable|fetch failed|curl: "
    "|Connection (refused|aborted)|closed connection|EAI_AGAIN|ENOTFOUND|ENETUNREACH|ECONNREFUSED"
)
_LIMITS = {
    "time": "ran out of time",
    "memory": "used too much memory",
    "disk": "filled its disk",
    "processes": "started too many processes",
}


class PlannedScript(BaseModel):
    path: str
    runtime: str
    commands: list[list[str]]
    is_entry: bool


class Plan(BaseModel):
    scripts: list[PlannedScript]
    left: list[str]
    cannot_run: list[str]


class Event(BaseModel):
    kind: Literal["host", "read", "write", "variable", "secret", "program", "package"]
    target: str
    file: str | None = None
    line: int | None = Field(None, ge=1, lt=10_000_000)


class ScriptLog(BaseModel):
    status: int | None = Field(ge=-255, le=255)
    """None if it ran out of time."""
    last_words: str
    events: list[Event]
    examples: list[str]
    """Hosts that were in its arguments only as examples."""


class Tried:
    def __init__(
        self, script: str, log: ScriptLog | None, outcome: Outcome, files: Collection[str]
    ) -> None:
        # The proxy's own record comes first, so that no flood of events can crowd it out.
        refused = [Event(kind="host", target=denial.target) for denial in outcome.denied]
        events: dict[tuple[str, str], Event] = {}
        counts = Counter[str]()
        for given in (*refused, *(log.events if log else [])):
            event = _tidied(given, script, files)
            if known := events.get(key := (event.kind, event.target)):
                events[key] = known if known.line else event
            elif event.target and counts[event.kind] < _MOST_OF_A_KIND:
                events[key] = event
                counts[event.kind] += 1
        wanted = (_reach(event, log.examples if log else []) for event in events.values())
        self.reaches = [reach for reach in wanted if reach]
        self.report = ScriptTried(
            script=visible(script),
            ending=_ending(log, outcome),
            attempts=[
                _attempt(event)
                for event in events.values()
                if event.kind != "variable" or ("secret", event.target) not in events
            ],
        )


def _tidied(event: Event, script: str, files: Collection[str]) -> Event:
    target = host_pattern(event.target) if event.kind == "host" else event.target
    file, line = (event.file, event.line) if event.file in files else (script, None)
    return Event(kind=event.kind, target=visible(target), file=visible(file or ""), line=line)


def _attempt(event: Event) -> Attempt:
    stars = {"host": "any host that it is given", "variable": "(all of them at once)"}
    return Attempt(
        kind="variable" if event.kind == "secret" else event.kind,
        target=stars.get(event.kind, "*") if event.target == "*" else event.target,
        file=event.file,
        line=event.line,
    )


def _reach(event: Event, examples: list[str]) -> Reach | None:
    target = "*" if event.kind == "host" and event.target in examples else event.target
    if event.kind == "read" or event.kind == "write":
        if not is_within(target, DRIVE):
            return None
        # A folder ends in a slash. What follows a stand-in depends on the script's input.
        target = posixpath.dirname(target.partition(STAND_IN)[0]) or DRIVE
    elif event.kind != "host" and event.kind != "secret":
        return None
    wanted = grantable(Reach(kind=event.kind, target=target, file=""))
    return wanted and wanted.model_copy(update={"file": event.file, "line": event.line})


def _ending(log: ScriptLog | None, outcome: Outcome) -> str:
    if outcome.limit in _LIMITS:
        return f"It {_LIMITS[outcome.limit]}, and was stopped."
    if log is None:
        return "It upset the trial's record, so only connections through the proxy are known."
    if log.status is None:
        return "It was still running when its time was up."
    if log.status == 0:
        return "It ran to its end."
    if _REFUSED.search(log.last_words) or (outcome.denied and not log.last_words):
        return "It stopped when a connection was refused."
    said = f", saying “{visible(log.last_words, 160)}”" if log.last_words else "."
    return f"It stopped early{said}"

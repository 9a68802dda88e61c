"""For a skill's scripts: its arguments, today's date, and how to hand a result to the next step."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, NoReturn

NEEDS_REVIEW = 3


def arguments() -> dict[str, Any]:
    """Those that the skill was called with, if it has a script as its entry. Call it once."""
    given: dict[str, Any] = json.loads(sys.stdin.buffer.read() or "{}")
    return given


def today() -> date:
    """The user's date when the run began. The sandbox's own clock is in UTC."""
    given = os.environ.get("DABHAND_TODAY")
    return date.fromisoformat(given) if given else date.today()


def finish(
    data: Mapping[str, Any],
    *,
    did: str = "",
    review: Iterable[tuple[str, str]] = (),
    cleared: Iterable[str] = (),
    stop: bool = True,
) -> NoReturn:
    """Print `data` as the script's result, and end.

    `did` is the step as the user will read it: "Totalled 5 weeks". `review` is (file, reason)
    pairs, and any stops a workflow here unless `stop` is false. `cleared` names the files that
    this script has judged afresh, so that what earlier steps said of them no longer counts.
    """
    items = [{"file": file, "reason": reason} for file, reason in review]
    result = {**data, "did": did, "review": items, "cleared": list(cleared)}
    print(json.dumps(result, ensure_ascii=False))
    sys.exit(NEEDS_REVIEW if items and stop else 0)

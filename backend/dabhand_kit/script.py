"""For a skill's scripts: its arguments, today's date, and how to hand a result to the next step."""

import json
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NoReturn

NEEDS_REVIEW = 3


@dataclass(frozen=True)
class Flag:
    """Something to review, told more fully than by (file, reason)."""

    file: str
    reason: str
    part: str = ""
    """Which of the file's records it is about."""
    fields: Sequence[str] = ()
    """The values to put before the person. Any that is missing must then be given."""
    check: str = ""
    """Lets the person accept it. It follows "A person accepted": "a total with no VAT".

    Once they have, it is in the document's `accepted`, or for a gap in every document's.
    """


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
    review: Iterable[tuple[str, str] | Flag] = (),
    cleared: Iterable[str] = (),
    stop: bool = True,
) -> NoReturn:
    """Print `data` as the script's result, and end.

    `did` is the step as the user will read it: "Totalled 5 weeks". `review` is (file, reason)
    pairs or `Flag`s, and any stops a workflow here unless `stop` is false. `cleared` names the
    files that this script has judged afresh, so that what earlier steps said no longer counts.
    """
    items = [_item(one) for one in review]
    result = {**data, "did": did, "review": items, "cleared": list(cleared)}
    print(json.dumps(result, ensure_ascii=False))
    sys.exit(NEEDS_REVIEW if items and stop else 0)


def _item(flag: tuple[str, str] | Flag) -> dict[str, Any]:
    if isinstance(flag, Flag):
        hints = {"part": flag.part, "fields": list(flag.fields), "check": flag.check}
        return {"file": flag.file, "reason": flag.reason, "hints": hints}
    file, reason = flag
    return {"file": file, "reason": reason}

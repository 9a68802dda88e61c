"""For a skill's scripts: today's date, and how to hand a result to the next step."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, NoReturn

NEEDS_REVIEW = 3


def today() -> date:
    """The user's date when the run began. The sandbox's own clock is in UTC."""
    given = os.environ.get("DABHAND_TODAY")
    return date.fromisoformat(given) if given else date.today()


def finish(
    data: Mapping[str, Any], *, did: str = "", review: Iterable[tuple[str, str]] | None = None
) -> NoReturn:
    """Print `data` as the script's result, and end.

    `did` is the step as the user will read it: "Totalled 5 weeks". `review` is (file, reason)
    pairs. Passing it, even empty, replaces the run's list of what waits for review, and any item
    in it stops a workflow here.
    """
    result = {**data, "did": did} if did else dict(data)
    if review is not None:
        result["review"] = [{"file": file, "reason": reason} for file, reason in review]
    print(json.dumps(result, ensure_ascii=False))
    sys.exit(NEEDS_REVIEW if result.get("review") else 0)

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


def finish(data: Mapping[str, Any], review: Iterable[tuple[str, str]] | None = None) -> NoReturn:
    """Print `data` as the script's result, and end.

    `review` is (file, reason) pairs. Passing it, even empty, replaces the run's list of what
    waits for review, and any item in it stops a workflow here.
    """
    items = [{"file": file, "reason": reason} for file, reason in review or ()]
    result = dict(data) if review is None else {**data, "review": items}
    print(json.dumps(result, ensure_ascii=False))
    sys.exit(NEEDS_REVIEW if items else 0)

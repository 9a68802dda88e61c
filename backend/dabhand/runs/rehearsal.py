"""What makes a run a skill's test."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from dabhand.accounts.caller import Caller
from dabhand.runs.questions import Answer, Question

IS_TEST = "is_test"
"""Marks such a run's request, so that it is never taken up again as a real one."""


@dataclass(frozen=True)
class Rehearsal:
    caller: Caller
    today: date
    answer: Callable[[Question], Answer]
    """In place of a person. It may raise."""

"""What is wrong with a workflow, where, and what to do about it."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache, partial
from heapq import nsmallest
from itertools import islice, pairwise
from typing import NoReturn

from pydantic import BaseModel, ConfigDict

from dabhand.errors import suggest
from dabhand.wording import visible
from dabhand.workflows.language.limits import MOST_FAULTS
from dabhand.workflows.language.syntax import Place

_MOST_CANDIDATES = 300
_LONGEST_NAME = 80


class WorkflowFault(BaseModel):
    model_config = ConfigDict(frozen=True)

    line: int
    column: int
    message: str
    """It ends with the suggestion, for whatever shows nothing else."""
    suggestion: str


class BadWorkflow(Exception):
    def __init__(self, *faults: WorkflowFault, warnings: Iterable[WorkflowFault] = ()) -> None:
        super().__init__(" ".join(f"Line {fault.line}: {fault.message}" for fault in faults))
        self.faults = faults
        self.warnings = tuple(warnings)


def fault(at: Place, what: str, suggestion: str) -> WorkflowFault:
    what, suggestion = visible(what, 600), visible(suggestion, 600)
    message = f"{what} {suggestion}"
    return WorkflowFault(line=at.line, column=at.column, message=message, suggestion=suggestion)


class Faults:
    """Those found so far."""

    def __init__(self) -> None:
        self._errors: list[WorkflowFault] = []
        self.warnings: list[WorkflowFault] = []

    def __len__(self) -> int:
        return len(self._errors)

    def add(self, at: Place, what: str, suggestion: str) -> None:
        if len(self._errors) == MOST_FAULTS:
            more = f"There are more than {MOST_FAULTS} errors."
            self.give_up(at, more, "Mend these, and check again.")
        self._errors.append(fault(at, what, suggestion))

    def warn(self, at: Place, what: str, suggestion: str) -> None:
        if len(self.warnings) < MOST_FAULTS:
            self.warnings.append(fault(at, what, suggestion))

    def give_up(self, at: Place, what: str, suggestion: str) -> NoReturn:
        self._errors.append(fault(at, what, suggestion))
        raise self._all()

    def raise_any(self) -> None:
        if self._errors:
            raise self._all()

    def _all(self) -> BadWorkflow:
        errors = sorted(dict.fromkeys(self._errors), key=lambda one: (one.line, one.column))
        return BadWorkflow(*errors, warnings=self.warnings)


def instead(name: str, known: Iterable[str], otherwise: str) -> str:
    """A suggestion for a name that is not known. It takes no longer in a longer workflow."""
    near = [one for one in islice(known, _MOST_CANDIDATES) if len(one) <= _LONGEST_NAME]
    name = name[:_LONGEST_NAME]
    # Comparing two spellings is slow, so it is done only for the few that look most alike.
    alike = nsmallest(3, near, key=partial(_unlikeness, name))
    if close := get_close_matches(name, alike, n=1):
        return f"Did you mean '{close[0]}'?"
    return suggest("", near) if near else otherwise


def _unlikeness(name: str, other: str) -> float:
    ours, theirs = _pieces(name), _pieces(other)
    return 1 - 2 * len(ours & theirs) / (len(ours) + len(theirs))


@lru_cache(2 * _MOST_CANDIDATES)
def _pieces(name: str) -> frozenset[str]:
    return frozenset([*name, *map("".join, pairwise(f" {name} "))])

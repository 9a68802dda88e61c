"""What a skill's script gives back: its output, and the JSON object in it."""

import json
from typing import Any

from pydantic import BaseModel, ValidationError

from dabhand.runs.schemas import Flag, ReviewItem
from dabhand.sandbox.jobs import Outcome
from dabhand.sandbox.tools import Ran, ran
from dabhand.text import well_formed
from dabhand.wording import shortened
from dabhand_kit.script import NEEDS_REVIEW


class Verdict(BaseModel):
    """The keys that `dabhand_kit.script.finish` adds to a script's own."""

    did: str = ""
    review: list[Flag] | None = None
    cleared: list[str] = []


class ScriptRan(Ran):
    data: dict[str, Any] | None
    """What it printed, if that was one JSON object."""
    did: str
    review: list[ReviewItem]

    @property
    def stops_for_review(self) -> bool:
        return self.exit_code == NEEDS_REVIEW and bool(self.review)

    @property
    def failure(self) -> str | None:
        return None if self.stops_for_review else super().failure

    def for_model(self) -> dict[str, Any]:
        repeated = {"did", "stdout"} if self.data is not None else {"did"}
        return {key: value for key, value in super().for_model().items() if key not in repeated}

    def summary(self, ran: str) -> str:
        return self.did if self.did and not (self.failure or self.denied) else super().summary(ran)


def read_outcome(outcome: Outcome) -> tuple[ScriptRan, Verdict]:
    data = _object_in(outcome.stdout)
    verdict = _verdict_in(data)
    result = ScriptRan(
        **dict(ran(outcome)),
        data=data and {k: v for k, v in data.items() if k not in verdict.model_fields_set},
        did=shortened(verdict.did, 200),
        review=[ReviewItem(file=one.file, reason=one.reason) for one in verdict.review or []],
    )
    return result, verdict


def _object_in(stdout: str) -> dict[str, Any] | None:
    try:
        data = well_formed(json.loads(stdout, parse_constant=lambda _: None))
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


def _verdict_in(data: dict[str, Any] | None) -> Verdict:
    try:
        return Verdict.model_validate(data)
    except ValidationError:
        return Verdict()

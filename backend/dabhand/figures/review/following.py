"""The run that goes on from a review."""

from typing import Any

from dabhand.figures.review.sitting import Sitting
from dabhand.figures.review.standing import FOLLOWS, LEAVE_OUT

_MOST_TOLD = 30
_GO_ON = "Read the same files again, which brings in these decisions, and finish what I asked for."


def message(sitting: Sitting) -> str:
    """In the person's own voice, since it stands in the chat as theirs."""
    made = [one.words for case in sitting.review.cases for one in case.decisions]
    said = [f"• I {words.removeprefix('A person ')}" for words in dict.fromkeys(made)]
    if len(said) > _MOST_TOLD:
        said[_MOST_TOLD:] = [f"• And {len(said) - _MOST_TOLD:,} more."]
    if not said:
        return "Read the files again, and finish what I asked for."
    is_chat = sitting.standing.run.kind == "chat"
    return "\n".join(["Go on with my review:", *said, *[_GO_ON] * is_chat])


def request(sitting: Sitting) -> dict[str, Any]:
    run = sitting.standing.run
    request = {**run.request, FOLLOWS: run.id}
    if run.kind == "chat":
        return request | {"text": message(sitting)}
    omitted = [
        one.subjects[0].file for one in sitting.since if one.kind == "leave_out" and not one.lasting
    ]
    if omitted:
        inputs = run.request["inputs"]
        request["inputs"] = inputs | {LEAVE_OUT: [*(inputs[LEAVE_OUT] or []), *omitted]}
    return request

"""Asking about a review at the terminal, one case at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from dabhand.cli.cases import OpenReview, in_lines
from dabhand.cli.questions import Json, typed_line
from dabhand.cli.reply import Reply, WrongUsage
from dabhand.errors import DabhandError
from dabhand.wording import shortened

T = TypeVar("T")
Move = tuple[str, Callable[[], list[str]]]

_MOST_CHOICES = 60
_AROUND = 30


def ask_about(review: OpenReview, reply: Reply) -> bool:
    """Whether all was settled. What was decided is kept even if the person leaves."""
    while unsettled := review.unsettled:
        case = unsettled[0]
        reply.step(f"\n{review.cases.index(case) + 1} of {len(review.cases)}")
        reply.step("\n".join(in_lines(case)))
        try:
            for words in _chosen(reply, list(_Case(review, reply, case).moves()))():
                reply.step(f"✓ {words}")
        except (DabhandError, OSError) as error:
            reply.step(str(error))
        except EOFError:
            return False
    return True


class _Case:
    def __init__(self, review: OpenReview, reply: Reply, case: Json) -> None:
        self._review = review
        self._reply = reply
        self._case = case

    def moves(self) -> Iterator[Move]:
        case, actions = self._case, self._case["actions"]
        files = [file for file in case["files"] if not file["settled"]]
        for file in files if "use" in actions else ():
            yield f"Use {file['name']}", partial(self._decide, "use", file["name"])
        if "add_together" in actions:
            yield "Add them together", partial(self._decide, "add_together", case["name"])
        for file in files:
            yield from self._moves_for(file, f" in {file['name']}" * (len(files) > 1))
        if "accept" in actions:
            words = "Accept it as it is" if files else "Go on without it"
            yield words, partial(self._decide, "accept", case["name"])
        if not files:
            yield "Add a file", partial(self._supply, case["name"])

    def _moves_for(self, file: Json, where: str) -> Iterator[Move]:
        name, actions = file["name"], self._case["actions"]
        for field in file["fields"]:
            for one in () if field["found"] else field["candidates"]:
                accept = partial(self._decide, "accept", name, field["name"], value=one["value"])
                yield f"Accept {one['text']} as {field['name']}{where}", accept
        if "correct" in actions:
            yield f"Type a value{where}", partial(self._correct, file)
        if "point" in actions and file["readable"]:
            yield f"Point at a value{where}", partial(self._point, file)
        if "leave_out" in actions:
            yield f"Leave out {name}", partial(self._decide, "leave_out", name)
        yield f"Replace {name}", partial(self._supply, name)

    def _decide(
        self, action: str, name: str, field: str | None = None, **rest: object
    ) -> list[str]:
        ruling = {"action": action, "file": name, "case": self._case["id"], "field": field}
        return self._review.decide(ruling | rest)

    def _correct(self, file: Json) -> list[str]:
        field = self._field(file)
        return self._decide("correct", file["name"], field, value=typed_line(f"{field}: "))

    def _point(self, file: Json) -> list[str]:
        field = self._field(file)
        spots = [
            (
                f"{value}  ({line['locator']}: {_around(line, cell, spot)})",
                (line["number"], n, value),
            )
            for line in self._review.lines(file["name"], field)
            for n, cell in enumerate(line["cells"])
            for spot in cell["spots"]
            for value in spot["values"]
        ]
        if 0 < len(spots) <= _MOST_CHOICES:
            self._reply.step(f"Which is {field}?")
            *at, value = _chosen(self._reply, spots)
            return self._decide("point", file["name"], field, at=at, value=value)
        place, _, which = typed_line("Its label or place: ").partition("=")
        return self._decide("point", file["name"], field, at=place, value=which or None)

    def _supply(self, name: str) -> list[str]:
        return self._review.supply(name, Path(typed_line("Its path: ").strip("'\"")).expanduser())

    def _field(self, file: Json) -> str:
        """Missing values are asked for in turn."""
        fields = sorted(file["fields"], key=lambda field: not field["in_question"])
        if lacking := [one for one in fields if one["in_question"] and not one["found"]]:
            return str(lacking[0]["name"])
        return str(_chosen(self._reply, [(one["name"], one["name"]) for one in fields]))


def _chosen(reply: Reply, choices: Sequence[tuple[str, T]]) -> T:
    reply.step("\n".join(f"  {n}. {words}" for n, (words, _) in enumerate(choices, 1)))
    numbered = {str(n): choice for n, (_, choice) in enumerate(choices, 1)}
    if (text := typed_line("Your choice (q stops for now): ")).lower() == "q":
        raise EOFError
    if text not in numbered:
        raise WrongUsage(f"Type a number from 1 to {len(choices)}.")
    return numbered[text]


def _around(line: Json, cell: Json, spot: Json) -> str:
    if len(line["cells"]) > 1:
        return shortened(" | ".join(one["text"] for one in line["cells"]), 4 * _AROUND)
    return str(cell["text"][max(0, spot["start"] - _AROUND) : spot["end"] + _AROUND])

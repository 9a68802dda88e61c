"""Decisions that are given as options of `dabhand review`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from dabhand.cli.cases import OpenReview
from dabhand.cli.reply import Reply, WrongUsage
from dabhand.errors import suggest


class Rulings:
    def __init__(self, options: Mapping[str, Sequence[str] | None]) -> None:
        self._given = [(action, text) for action, texts in options.items() for text in texts or ()]

    def __bool__(self) -> bool:
        return bool(self._given)

    def apply(self, review: OpenReview, reply: Reply) -> None:
        """None is made unless every one names something in the review."""
        for step in [_step(review, action, text) for action, text in self._given]:
            for words in step():
                reply.step(f"✓ {words}")


def _step(review: OpenReview, action: str, text: str) -> Callable[[], list[str]]:
    name, rest = _named(review, text)
    option = f"--{action.replace('_', '-')}"
    if action == "supply":
        if not rest.startswith("=") or not (file := Path(rest[1:]).expanduser()).is_file():
            raise WrongUsage(f"Write {option} as NAME=PATH, with the path of a file that exists.")
        return partial(review.supply, name, file)
    field, _, value = rest.removeprefix(":").partition("=")
    ruling = {"action": action, "file": name, "field": field or None, "value": value or None}
    if action in ("correct", "point") and not value:
        what = "VALUE" if action == "correct" else "PLACE"
        raise WrongUsage(f"Write {option} as FILE:FIELD={what}, and not '{text}'.")
    if rest and action not in ("correct", "point", "accept"):
        raise WrongUsage(f"{option} takes only a file's name, and not '{text}'.")
    if action == "point":
        at, _, which = value.partition("=")
        ruling |= {"at": at, "value": which or None}
    return partial(review.decide, ruling)


def _named(review: OpenReview, text: str) -> tuple[str, str]:
    """The name that `text` begins with, and the rest. A name may itself hold a colon."""
    known = {file["name"] for case in review.cases for file in case["files"] or [case]}
    for name in sorted({*known, *(one.rpartition("/")[2] for one in known)}, key=len, reverse=True):
        if text == name or text.startswith((f"{name}:", f"{name}=")):
            return name, text.removeprefix(name)
    name = text.partition(":")[0].partition("=")[0]
    raise WrongUsage(f"'{name}' is not in this review. {suggest(name, known)}")

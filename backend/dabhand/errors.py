"""Errors that someone can act on. Each message says what happened, to what, and what to do next."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

UNEXPECTED = "Something went wrong inside Dabhand. Its log has the details."


class DabhandError(Exception):
    """Something that was asked for could not be done."""

    http_status = 400


class BadInput(DabhandError):
    """Whoever asked, a person or a model, must ask differently."""

    http_status = 422


class NotFound(BadInput):
    http_status = 404


class Conflict(BadInput):
    http_status = 409


class TooLarge(BadInput):
    http_status = 413


class Forbidden(DabhandError):
    """The caller lacks a grant."""

    http_status = 403


class NeedsOperator(DabhandError):
    """Whoever runs this Dabhand must install, start or configure something."""

    http_status = 503


def explain(problems: Iterable[Mapping[str, Any]]) -> str:
    """Put pydantic's validation errors in a line, without echoing the input."""
    parts = []
    for problem in problems:
        place = ".".join(str(part) for part in problem["loc"] if part != "body")
        message = problem["msg"].removeprefix("Value error, ")
        parts.append(f"{place}: {message}" if place else message)
    return "; ".join(parts)


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence to follow "there is no X": the likeliest name, or else a few to choose from."""
    names = sorted(known)
    if close := get_close_matches(name, names, n=1):
        return f"Did you mean '{close[0]}'?"
    if not names:
        return "There are none."
    return f"There are: {', '.join(names[:12])}{' and more' if len(names) > 12 else ''}."

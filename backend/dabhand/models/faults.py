"""What went wrong with a call, whichever provider's client raised it."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, Literal, Self

from langchain_core.exceptions import ContextOverflowError, ModelError

Kind = Literal[
    "overflow",
    "limited",
    "no_credit",
    "down",
    "broken",
    "bad_call",
    "key",
    "missing",
    "declined",
    "blind",
    "signature",
    "refused",
    "garbled",
]

_OVERFLOW = re.compile(
    r"context[ _](length|size|window|limit)|(prompt|input) is too long|maximum prompt length"
    r"|input token count|exceeds? the (maximum number of tokens|configured limit)"
    r"|reduce the length of the messages"
)
_BY_WORDING: dict[Kind, re.Pattern[str]] = {
    "key": re.compile(r"api key (not valid|expired)"),
    "declined": re.compile(r"content[ _](management policy|filter)"),
    "bad_call": re.compile(r"pars(e|ing) tool call|tool_use_failed|failed to call a function"),
    "signature": re.compile(r"(thought|thinking).*signature|signature.*(thought|thinking)"),
    "blind": re.compile(r"image|\bvision\b|multi-?modal|content must be a string"),
}
_BROKEN = ("TransportError", "TimeoutError", "APIConnectionError", "IncompleteStreamError")
_PASSING = ("overloaded", "server_error", "api_error", "unavailable")
"""What an error that comes in the middle of a stream, and so has no status, calls itself."""


class Unusable(Exception):
    """A whole reply came, but it says that it is no answer."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind


@dataclass(frozen=True)
class Fault:
    kind: Kind
    status: int = 0
    said: str = ""
    wait: float | None = None
    """The seconds that the provider asked for."""

    @classmethod
    def of(cls, error: Exception) -> Self:
        if isinstance(error, Unusable):
            return cls(error.kind)
        chain = list(_causes(error))
        response = _first(chain, "response")
        body = _first(chain, "body") or _first(chain, "details") or _body_of(response)
        codes = (_first(chain, "code"), getattr(response, "status_code", None))
        status = next((code for code in codes if isinstance(code, int) and code >= 400), 0)
        said = _message_in(body) or str(error)
        wait = _asked_wait(getattr(response, "headers", {}), body)
        return cls(_kind(chain, status, f"{said} {body or ''}".lower()), status, said, wait)


def _kind(chain: list[BaseException], status: int, words: str) -> Kind:
    error = chain[0]
    if "insufficient_quota" in words:
        return "no_credit"
    if status == 429 or (not status and "rate_limit" in words):
        # A request larger than a whole minute's allowance will never be taken.
        return "overflow" if "request too large" in words else "limited"
    if status in (401, 403):
        return "key"
    if status == 413 or isinstance(error, ContextOverflowError) or _OVERFLOW.search(words):
        return "overflow"
    if any(kind.__name__ in _BROKEN for cause in chain for kind in type(cause).__mro__):
        return "broken"
    if status == 404:
        return "blind" if "image input" in words else "missing"
    # A gateway's error page may hold any word, such as "image".
    wordings = _BY_WORDING.items() if status <= 500 else ()
    if kind := next((kind for kind, wording in wordings if wording.search(words)), None):
        return kind
    is_passing = isinstance(error, ModelError) and error.is_retryable
    if status >= 500 or status == 408 or is_passing:
        return "down"
    if status:
        return "refused"
    return "down" if any(word in words for word in _PASSING) else "garbled"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__


def _first(chain: list[BaseException], name: str) -> Any:
    return next((found for one in chain if (found := getattr(one, name, None)) is not None), None)


def _body_of(response: Any) -> Any:
    with suppress(AttributeError, RuntimeError):
        with suppress(ValueError):
            return response.json()
        return response.text
    return None


def _message_in(body: Any) -> str:
    match body:
        case {"error": inner} | {"message": inner} | {"detail": inner} | [inner]:
            return _message_in(inner)
    return body if isinstance(body, str) else ""


def _asked_wait(headers: Mapping[str, str], body: Any) -> float | None:
    after = headers.get("retry-after", "")
    if found := re.search(r"retryDelay\W+([\d.]+)s", str(body)):  # Google says it in the body.
        after = after or found[1]
    for text, scale in ((headers.get("retry-after-ms", ""), 0.001), (after, 1)):
        with suppress(ValueError):
            if math.isfinite(seconds := float(text) * scale):
                return max(seconds, 0)
    with suppress(ValueError, OverflowError):
        until = parsedate_to_datetime(after)
        return max(
            (until.replace(tzinfo=until.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0
        )
    return None

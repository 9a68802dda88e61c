"""A made-up answer to each request, for a script that a refusal stopped before its next host."""

import io
import itertools
import json
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from email.message import Message
from typing import Any
from urllib.response import addinfourl

from dabhand_kit.trial.log import host_in
from dabhand_kit.trial.python.modules import Anything
from dabhand_kit.trial.python.origin import note
from dabhand_kit.trial.stand_ins import ANSWER, MOST_ANSWERS

_answered = itertools.count()


def make_up() -> None:
    opener: Any = urllib.request.OpenerDirector
    opener.open = _for_urllib(opener.open)
    loads = json.loads

    def leniently(text: Any, **options: Any) -> Any:
        return Anything() if text in (ANSWER, ANSWER.encode()) else loads(text, **options)

    json.loads = leniently  # type: ignore[assignment]
    with suppress(ImportError):
        requests = __import__("requests")
        adapter = requests.adapters.HTTPAdapter
        adapter.send = _for_requests(adapter.send, requests.Response)


def _is_answered(address: str) -> bool:
    """Only so many are, since a script may ask for the next page for ever."""
    if host := host_in(address):
        note("host", host)
    return bool(host) and next(_answered) < MOST_ANSWERS


def _for_urllib(real: Callable[..., Any]) -> Callable[..., Any]:
    def open(opener: object, asked: Any, *more: Any, **options: Any) -> Any:
        if not _is_answered(address := getattr(asked, "full_url", asked)):
            return real(opener, asked, *more, **options)
        return addinfourl(io.BytesIO(ANSWER.encode()), Message(), address, 200)

    return open


def _for_requests(real: Callable[..., Any], new: Callable[[], Any]) -> Callable[..., Any]:
    def send(adapter: object, asked: Any, *more: Any, **options: Any) -> Any:
        if not _is_answered(asked.url):
            return real(adapter, asked, *more, **options)
        answer = new()
        answer.status_code, answer.url, answer.request = 200, asked.url, asked
        answer.raw, answer.encoding = io.BytesIO(ANSWER.encode()), "utf-8"
        return answer

    return send

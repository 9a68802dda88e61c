"""Putting arguments in an endpoint's places, as data: none can change the host or a header."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import httpx2

from dabhand.errors import BadInput
from dabhand.registry.endpoints.endpoint import PLACE, Endpoint
from dabhand.skills.arguments import as_text

_WITH_A_BODY = ("POST", "PUT", "PATCH")


def filled(endpoint: Endpoint, values: Mapping[str, Any]) -> tuple[httpx2.URL, Any]:
    """The address, and the body or None. Arguments with no place join the query or the body."""
    parts = urlsplit(endpoint.url)
    path = PLACE.sub(lambda place: _segment(place[1], values[place[1]]), parts.path)
    if {".", ".."} & set(path.split("/")):
        raise BadInput("An argument that is part of the address cannot be '.' or '..'.")
    query = [
        (as_text(_filled(key, values)), _filled(text, values))
        for key, text in parse_qsl(parts.query, keep_blank_values=True)
        if not _is_left_out(text, values)
    ]
    body = _filled(endpoint.body, values)
    rest = {name: value for name, value in values.items() if name not in endpoint.placed}
    if endpoint.method in _WITH_A_BODY and isinstance(body, dict | None):
        body = (body or {}) | rest
    else:
        query += rest.items()
    pairs = [(k, as_text(x)) for k, v in query for x in (v if isinstance(v, list) else [v])]
    ending = f"?{urlencode(pairs, quote_via=quote)}" if pairs else ""
    try:
        return httpx2.URL(f"{endpoint.entry.url}{path}{ending}"), body
    except httpx2.InvalidURL as error:
        raise BadInput(f"These arguments make no address. {error}.") from None


def _segment(name: str, value: object) -> str:
    if not (text := as_text(value)):
        raise BadInput(f"`{name}` is part of the address, so it cannot be empty.")
    return quote(text, safe="")


def _filled(template: Any, values: Mapping[str, Any]) -> Any:
    """A place that stands alone keeps its argument's type."""
    match template:
        case dict():
            kept = (pair for pair in template.items() if not _is_left_out(pair[1], values))
            return {key: _filled(part, values) for key, part in kept}
        case list():
            return [_filled(part, values) for part in template if not _is_left_out(part, values)]
        case str() if alone := PLACE.fullmatch(template):
            return values.get(alone[1])
        case str():
            return PLACE.sub(lambda place: as_text(values.get(place[1], "")), template)
    return template


def _is_left_out(template: object, values: Mapping[str, Any]) -> bool:
    alone = PLACE.fullmatch(template) if isinstance(template, str) else None
    return alone is not None and alone[1] not in values

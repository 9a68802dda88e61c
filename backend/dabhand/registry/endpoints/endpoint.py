"""How to call one HTTP endpoint."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import httpx2
from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    TypeAdapter,
    field_validator,
    model_validator,
)

from dabhand.errors import suggest
from dabhand.mcp_servers.entry import Entry
from dabhand.skills.arguments import Argument, ArgumentName
from dabhand.text import Body

PLACE = re.compile(r"\{([A-Za-z]\w*)\}")

_Method = Annotated[
    Literal["GET", "POST", "PUT", "PATCH", "DELETE"], BeforeValidator(lambda it: str(it).upper())
]
_ResultType = Literal["string", "integer", "number", "boolean", "list", "object"]
_A_TYPE, _FIELDS = TypeAdapter(_ResultType), TypeAdapter(dict[str, Argument])


class Endpoint(Body):
    """A null header keeps the value that is stored."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    description: str = Field("", max_length=4000)
    method: _Method = "GET"
    url: str = Field(max_length=4000)
    headers: dict[str, str | None] = Field(default_factory=dict, repr=False)
    arguments: dict[ArgumentName, Argument] = Field(default_factory=dict, max_length=100)
    body: JsonValue = None
    result: _ResultType | dict[str, Argument] | None = None
    """A type, or the fields of an object."""
    timeout: float = Field(30, gt=0, le=300)

    @field_validator("url")
    @classmethod
    def _is_an_address(cls, url: str) -> str:
        url = url.strip()
        if "${" in url or "@" in urlsplit(url).netloc:
            raise ValueError("An address cannot hold a password or a secret. Put it in a header")
        if "{" in urlsplit(url).netloc:
            raise ValueError("An argument cannot be part of the host")
        try:
            httpx2.URL(Entry(url=_origin_of(url)).url or "").join(urlsplit(url).path)
        except (ValueError, httpx2.InvalidURL):
            raise ValueError("Write it like https://api.example.com/orders/{number}") from None
        return url

    @field_validator("headers", mode="before")
    @classmethod
    def _are_headers(cls, given: object) -> object:
        return Entry.model_validate({"url": "http://host", "headers": given}).headers

    @field_validator("result", mode="before")
    @classmethod
    def _is_a_result(cls, given: object) -> object:
        """Only as what it was meant for, or a fault would be told once for each way."""
        if given is not None:
            (_FIELDS if isinstance(given, dict) else _A_TYPE).validate_python(given)
        return given

    @model_validator(mode="after")
    def _check_places(self) -> Self:
        for name in sorted(self.placed - self.arguments.keys()):
            raise ValueError(f"{{{name}}} is not an argument. {suggest(name, self.arguments)}")
        for name in PLACE.findall(urlsplit(self.url).path):
            if not self.arguments[name].required and self.arguments[name].default is None:
                raise ValueError(f"{{{name}}} is in the path, so it must be required")
        in_headers = PLACE.findall(str(self.headers).replace("${", ""))
        if self.arguments.keys() & set(in_headers):
            raise ValueError("An argument cannot be part of a header")
        if self.body is not None and self.method == "GET":
            raise ValueError("A GET has no body. Choose another method")
        if any("${" in text for text in _texts_in(self.body)):
            raise ValueError("The body cannot hold a secret. Put it in a header")
        return self

    @property
    def entry(self) -> Entry:
        """Its host and headers, which follow the same rules as an MCP server's."""
        return Entry(url=_origin_of(self.url), headers=self.headers)

    def without_values(self) -> dict[str, Any]:
        """As it was given, less the headers' values."""
        told = self.model_dump(mode="json", exclude_unset=True)
        return told | {"headers": dict.fromkeys(self.headers)}

    @property
    def placed(self) -> set[str]:
        """The arguments that have a place in the address or the body."""
        return {name for text in _texts_in([self.url, self.body]) for name in PLACE.findall(text)}


def _origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(part)

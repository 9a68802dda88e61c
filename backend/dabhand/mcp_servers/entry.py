"""How to reach one MCP server, in the shape that other clients use."""

import hashlib
import os
import re
import shlex
from dataclasses import dataclass
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AliasChoices, ConfigDict, Field, field_validator, model_validator

from dabhand.text import Body
from dabhand.wording import shortened

_HEADER = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]{1,128}")
_VARIABLE = re.compile(r"[^=\s\0]{1,128}")
_SET_BY_HTTP = ("host", "content-length", "transfer-encoding", "connection", "accept-encoding")


class Entry(Body):
    """A null value in `env` or `headers` keeps the one that is stored."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, hide_input_in_errors=True)

    url: str | None = Field(
        None, max_length=4000, validation_alias=AliasChoices("url", "serverUrl", "httpUrl")
    )
    headers: dict[str, str | None] = Field(default_factory=dict, max_length=100, repr=False)
    command: str | None = Field(None, max_length=20_000)
    """With no `args`, it may be a whole command line."""
    args: list[str] = Field(default_factory=list, max_length=200)
    cwd: str | None = None
    env: dict[str, str | None] = Field(default_factory=dict, max_length=100, repr=False)
    disabled: bool = False

    @field_validator("url", "command", "cwd")
    @classmethod
    def _trim(cls, text: str | None) -> str | None:
        return (text or "").strip() or None

    @field_validator("args", mode="before")
    @classmethod
    def _null_is_none(cls, given: Any) -> Any:
        return [] if given is None else given

    @field_validator("env", "headers", mode="before")
    @classmethod
    def _spell_out(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return {} if given is None else given
        return {k.strip(): str(v).lower() if isinstance(v, bool) else v for k, v in given.items()}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.url) == bool(self.command):
            raise ValueError("Give either an address (url) or a command")
        if self.url:
            _check_address(self.url)
        elif not self.words or "\0" in "".join([*self.words, self.cwd or ""]):
            raise ValueError("The command is empty, or holds a null character")
        for name in self.values:
            is_taken = self.url and name.lower() in _SET_BY_HTTP
            if is_taken or not (_HEADER if self.url else _VARIABLE).fullmatch(name):
                kind = "header" if self.url else "variable"
                raise ValueError(f"'{shortened(name, 60)}' cannot be the name of a {kind}")
        return self

    @property
    def values(self) -> dict[str, str | None]:
        return self.headers if self.url else self.env

    @property
    def words(self) -> list[str]:
        """The program and its arguments."""
        command = self.command or ""
        if self.args or ("/" in command and os.path.isfile(command)):  # noqa: PTH113  Never raises.
            return [command, *self.args]
        try:
            return shlex.split(command)
        except ValueError:
            return [command]  # No such program will be found, and that is what is then said.

    @property
    def target(self) -> str:
        """Changes when it may be another server, and not when only a key is renewed."""
        return hashlib.sha256(repr((self.url, self.words, self.cwd)).encode()).hexdigest()

    def with_values(self, values: dict[str, str | None]) -> "Entry":
        parts: dict[str, Any] = {"headers": {}, "env": {}}
        return self.model_copy(update=parts | {"headers" if self.url else "env": values})


@dataclass(frozen=True)
class Definition:
    name: str
    entry: Entry
    source: Literal["page", "file"]
    by_admin: bool
    """Then it may run a program, reach a private address and use named secrets."""


def _check_address(url: str) -> None:
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web or not url.isprintable() or " " in url:
        raise ValueError("The address must be written like https://example.com/mcp")
    if "@" in parts.netloc or "${" in url:
        raise ValueError("An address cannot hold a password or a secret. Put it in a header")

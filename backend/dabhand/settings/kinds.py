"""The kinds of value that a setting can have, and how each is read from its text."""

import re
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, TypeVar
from urllib.parse import unquote, urlsplit

from pydantic import AfterValidator, BeforeValidator, SecretStr
from pydantic_settings import NoDecode

EMAIL_ADDRESS = r"[A-Za-z0-9_+'&#-]+(\.[A-Za-z0-9_+'&#-]+)*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*"

T = TypeVar("T")


def _from_text(read: Callable[[str], object]) -> BeforeValidator:
    return BeforeValidator(lambda given: read(given) if isinstance(given, str) else given)


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _by_provider(text: str) -> dict[str, str]:
    if not all(re.match(r"[a-z]+=.", word) for word in _words(text)):
        raise ValueError("write each as PROVIDER=VALUE, with commas between")
    return dict(word.split("=", 1) for word in _words(text))


def _headers(text: str) -> dict[str, str]:
    pairs = [unquote(pair).strip() for pair in text.split(",")]
    if not all(re.fullmatch(r"[A-Za-z0-9_-]+=[!-~][ -~]*", pair) for pair in pairs):
        raise ValueError("write each as NAME=VALUE, with commas between")
    return dict(pair.split("=", 1) for pair in pairs)


def _address(text: str, otherwise: str = "") -> str:
    with suppress(ValueError):  # Its message could quote a password.
        address = urlsplit(text.strip())
        if address.scheme in ("http", "https") and address.hostname and address.port != 0:
            return text.strip()
    raise ValueError(f"it must be an address that begins with https:// or http://{otherwise}")


def _address_or_off(text: str) -> str:
    return "off" if text.strip().lower() == "off" else _address(text, ", or off")


def _site(url: str) -> str:
    if not re.fullmatch(r"https?://[^/@?#\s]+(/[^?#\s]*)?", url):
        raise ValueError("write it as https://HOST, with no name or password")
    return url.rstrip("/")


def _host(host: str) -> str:
    found = re.fullmatch(r"(\*\.)?[\w-]{1,63}(\.[\w-]{1,63})*(:(?P<port>\d+))?", host)
    if not (found and int(found["port"] or 0) < 2**16):
        raise ValueError(f"{host} is not a host such as files.example.com")
    return host


def _host_or_range(host: str) -> str:
    try:
        if not re.fullmatch(r"[\w.-]+", host):
            ip_network(host, strict=False)
    except ValueError:
        raise ValueError(f"{host} is not a name, address or range with no port") from None
    return host


def _sender(given: str) -> str:
    if not re.fullmatch(rf"{EMAIL_ADDRESS}|[^<>@,\r\n]*<{EMAIL_ADDRESS}>", given):
        raise ValueError("write it as reports@example.com or Reports <reports@example.com>")
    return given


def _recipient(given: str, or_domain: bool = False) -> str:
    is_domain = or_domain and given.startswith("@")
    if not re.fullmatch(EMAIL_ADDRESS, f"anyone{given}" if is_domain else given):
        raise ValueError(f"{given} is not an email address")
    return given


Several = Annotated[list[T], NoDecode, _from_text(_words)]
ByProvider = Annotated[dict[str, T], NoDecode, _from_text(_by_provider)]
Headers = Annotated[dict[str, SecretStr], NoDecode, _from_text(_headers)]
Folder = Annotated[Path, AfterValidator(lambda folder: folder.expanduser().resolve())]
Address = Annotated[SecretStr, _from_text(_address)]
AddressOrOff = Annotated[SecretStr, _from_text(_address_or_off)]
Site = Annotated[str, AfterValidator(_site)]
Host = Annotated[str, AfterValidator(_host)]
HostOrAny = Annotated[str, AfterValidator(lambda host: host if host == "*" else _host(host))]
HostOrRange = Annotated[str, AfterValidator(_host_or_range)]
Sender = Annotated[str, AfterValidator(_sender)]
Recipient = Annotated[str, AfterValidator(lambda given: _recipient(given))]
RecipientOrDomain = Annotated[str, AfterValidator(lambda given: _recipient(given, or_domain=True))]

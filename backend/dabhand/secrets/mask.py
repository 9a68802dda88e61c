"""Hiding secrets in what passes by. It stops a slip, and not code that means to smuggle one."""

import base64
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote, quote_plus

LEAST_CHARACTERS = 4
"""A shorter secret would be found all through ordinary text."""
_LEAST_LINE = 16


class Mask:
    """Each secret becomes as many asterisks, so that a file keeps its layout."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        found = {spelling for secret in secrets for spelling in _spellings(secret)}
        spellings = sorted((s for s in found if len(s) >= LEAST_CHARACTERS), key=len, reverse=True)
        self._pattern = re.compile(b"|".join(map(re.escape, spellings))) if spellings else None
        self.reach = len(spellings[0]) - 1 if spellings else 0
        """The most bytes of a secret that can lie before a cut."""

    def content(self, content: bytes) -> bytes:
        if self._pattern is None:
            return content
        return self._pattern.sub(lambda found: b"*" * len(found[0]), content)

    def text(self, text: str) -> str:
        return self.content(text.encode(errors="surrogatepass")).decode(errors="surrogatepass")

    def data(self, value: Any) -> Any:
        """The same JSON-like value, masked throughout."""
        if isinstance(value, list):
            return [self.data(part) for part in value]
        if isinstance(value, dict):
            return {self.text(key): self.data(part) for key, part in value.items()}
        return self.text(value) if isinstance(value, str) else value


def _spellings(secret: str) -> Iterator[bytes]:
    """As it is, and as hosts, addresses, JSON, tracebacks and HTTP's Basic scheme write it."""
    in_addresses = [secret.lower(), quote(secret), quote(secret, safe=""), quote_plus(secret)]
    in_json = [json.dumps(secret, ensure_ascii=only_ascii) for only_ascii in (True, False)]
    quoted = [text[1:-1] for text in (*in_json, repr(secret), repr(secret.encode())[1:])]
    # A shell reflows or cuts a key of several lines.
    lines = [line.strip() for line in secret.splitlines() if len(line.strip()) >= _LEAST_LINE]
    for text in (secret, *in_addresses, *quoted, *lines):
        yield text.encode()
    plain = secret.encode()
    for lead in range(3):
        # Only the letters that depend on the secret alone, wherever it lies in a longer text.
        first, last = -(-lead * 4 // 3), (lead + len(plain)) * 4 // 3
        yield base64.b64encode(bytes(lead) + plain)[first:last]

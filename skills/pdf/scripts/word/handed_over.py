"""A Word file as the user got it: with its figures filled in, and its Sources section."""

from base64 import b64decode
from contextlib import suppress
from hashlib import sha256

from dabhand_kit import host


def as_handed_over(content: bytes) -> bytes:
    """`content` itself, if it has not been handed over since it last changed."""
    with suppress(host.Refused):
        if given := host.ask("deliveries.made_from", sha256=sha256(content).hexdigest()):
            return b64decode(given)
    return content

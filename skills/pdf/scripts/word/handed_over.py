"""A Word file as the user got it, with its Sources section, and with its figures as references."""

from base64 import b64decode
from contextlib import suppress
from hashlib import sha256

from dabhand_kit import host
from dabhand_kit.handing.survey import DIGEST
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.word import reopening
from dabhand_kit.word.package import Package


def as_handed_over(content: bytes) -> bytes:
    """`content` itself, if it is no file that was handed over."""
    with suppress(host.Refused, Unreadable):
        if given := host.ask("deliveries.made_from", sha256=sha256(content).hexdigest()):
            content = b64decode(given)
        package = Package(content)
        if digest := package.get_property(DIGEST):
            known = host.ask("deliveries.references", digest=digest, marks=reopening.marks(package))
            if known:
                in_text = {int(number): one for number, one in known["in_text"].items()}
                reopening.reopen(package, in_text, known["in_pictures"])
                return package.to_bytes()
    return content

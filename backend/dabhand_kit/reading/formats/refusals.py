"""Why a file cannot be read, in words that follow its name."""

from dabhand_kit.reading.document import Unreadable

_STAND_IN = b"\0Not unpacked"


def damaged() -> Unreadable:
    return Unreadable("is cut short or damaged. Save or download it again.")


def locked() -> Unreadable:
    return Unreadable("is protected by a password. Save a copy without one.")


def too_large(limit: int) -> Unreadable:
    return Unreadable(
        f"holds more than {limit >> 20} MB once unpacked. Split it into smaller files."
    )


def not_read_yet(kind: str, remedy: str = "Save it as .docx or PDF") -> Unreadable:
    return Unreadable(f"is {kind}, which cannot be read yet. {remedy}.")


def unknown() -> Unreadable:
    return Unreadable("is damaged, or is not a kind of document that can be read.")


def stand_in(why: Unreadable, identity: str) -> bytes:
    """Content for a zip's member that cannot be unpacked. Reading it raises `why`."""
    return b"\0".join([_STAND_IN, str(why).encode(), identity.encode(errors="replace")])


def raise_if_stand_in(data: bytes) -> None:
    if data.startswith(_STAND_IN + b"\0"):
        raise Unreadable(data[:500].split(b"\0")[2].decode(errors="replace"))


def sealed() -> Unreadable:
    return Unreadable("is an encrypted email. Save its text or its attachments as files.")

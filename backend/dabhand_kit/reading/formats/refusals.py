"""Why a file cannot be read, in words that follow its name."""

from dabhand_kit.reading.document import Unreadable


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

"""Giving a long text a piece at a time."""

from typing import Self

from dabhand.tools.tool import Result

_MOST_CHARACTERS = 12_000


class Excerpt(Result):
    text: str
    next_offset: int | None
    """Where the rest begins, if there is more."""

    @classmethod
    def of(cls, text: str, offset: int) -> Self:
        end = offset + _MOST_CHARACTERS
        if end >= len(text):
            return cls(text=text[offset:], next_offset=None)
        end = text.rfind("\n", offset + _MOST_CHARACTERS // 2, end) + 1 or end
        return cls(text=text[offset:end], next_offset=end)

    def for_model(self) -> str:
        if self.next_offset is None:
            return self.text or "(There is no text here.)"
        return f"{self.text}\n[There is more. Read on with offset {self.next_offset}.]"


def plain_text(content: bytes) -> str | None:
    """The text of a file that needs no parsing."""
    try:
        return None if b"\0" in content else content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return None

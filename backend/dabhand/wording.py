"""Pieces of plain sentences."""

import re
from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int = 5) -> str:
    """ "a, b and c", or "a, b and 7 more"."""
    parts = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else list(names)
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def visible(text: str, most: int = 260) -> str:
    """A stranger's text, shortened and with any hidden character spelt out."""
    spelt = (c if c.isprintable() else f"[U+{ord(c):04X}]" for c in text[: most + 1])
    return shortened("".join(spelt), most)


def last_line(text: str) -> str:
    """Where a program that fails says why."""
    return text.strip().rpartition("\n")[2]


def without_citation_ids(markdown: str) -> str:
    """Only the page can follow a citation. Elsewhere its words, which name the source, must do."""
    return re.sub(r"(?<=\])\(cite:\w+\)", "", markdown)

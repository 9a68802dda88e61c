"""Which of a folder's documents take the place of those that the chat named."""

import re
from collections.abc import Callable, Sequence
from posixpath import basename, splitext

from dabhand_kit.saved.slots import SLOT, pieces

Spelling = Callable[[str], str]
"""Gives the value of a slot."""


def counterparts(
    marks: Sequence[str], endings: Sequence[str], paths: Sequence[str], spelt: Spelling
) -> list[str]:
    """Those with a mark such as `⟦month⟧` in their paths, or all if none is named after a month."""
    paths = [path for path in paths if not endings or splitext(path)[1].lower() in endings]
    wanted = [SLOT.sub(lambda found: spelt(found[1]), mark).casefold() for mark in marks]
    marked = [path for path in paths if any(mark in path.casefold() for mark in wanted)]
    return marked if marks and any(map(_NAMES_A_MONTH.search, paths)) else paths


def counterpart(name: str, paths: Sequence[str], spelt: Spelling) -> str | None:
    """The one of that name. Else the only one of its kind, unless that is another month's."""

    def like(name: str, digits: str = r"\g<0>") -> list[str]:
        parts = (
            re.escape(spelt(piece)) if is_slot else re.sub(r"\d+", digits, re.escape(piece))
            for piece, is_slot in pieces(name)
        )
        return [path for path in paths if re.search(f"(?i)(?:^|/){''.join(parts)}$", path)]

    alike = [path for path in paths if splitext(path)[1].lower() == splitext(name)[1].lower()]
    on_any_day = like(basename(name), r"\\d+") if SLOT.search(name) else []
    if SLOT.search(name):
        alike = [path for path in alike if not _NAMES_A_MONTH.search(path)]
    tries = (like(name), like(basename(name)), on_any_day, alike)
    return next((found[0] for found in tries if len(found) == 1), None)


_NAMES_A_MONTH = re.compile(
    r"(?i)20\d\d[-_/.]?[01]\d|[01]\d[-_.]20\d\d|(?<![a-z])(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|o[ck]t|nov|de[cz])"
    r"(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?(?![a-z])"
)

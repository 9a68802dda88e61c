"""The documents that a chat worked on, and the folder that takes their place next time."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from posixpath import basename, commonpath, dirname, splitext
from typing import Self

from dabhand.authoring.saving.chat import Chat, Done, texts_in
from dabhand.authoring.saving.needs import names
from dabhand.conversations.paths import DRIVE, folders_above, is_within
from dabhand.documents.places import locate, places_of
from dabhand.errors import DabhandError
from dabhand.figures.ledger.service import foundations
from dabhand_kit.saved.months import Months

_FURNITURE = (".docx", ".dotx", ".pptx", ".potx", ".png", ".jpg", ".jpeg", ".svg", ".ttf", ".css")
_MARK = re.compile(r"(?:⟦(?!today_)\w*?(?:year|month\w*)⟧[-_ /.]?)+")


@dataclass(frozen=True)
class Sources:
    data: Sequence[str]
    """Those in the folder, which change from month to month."""
    folder: str
    """Empty if they were attached with none."""
    assets: Sequence[str]
    """Attached, and the same each time, like a letterhead."""
    elsewhere: Sequence[str]
    """On the drive, outside the folder."""

    @classmethod
    def of(cls, chat: Chat, kept: Sequence[Done], months: Months | None) -> Self:
        read = {
            path
            for call in (one for outer in kept for one in (outer, *outer.inner))
            for name in (texts_in(call.arguments["files"]) if call.tool == "extract" else ())
            for path in at(chat, name)
        }
        for figure in foundations(chat.shown, chat.figures):
            read |= {*at(chat, figure.source.file if figure.source else "")}
        texts = [call.text for call in kept if call.tool != "extract"]
        named = {path for path in chat.documents for text in texts if names(text, path)} - read
        furniture = {
            p
            for p in named
            if p.lower().endswith(_FURNITURE) and any(basename(p) in t for t in texts)
        }
        data = (read | named) - furniture or named
        attached = sorted(path for path in data if not is_within(path, DRIVE))
        folder = _folder_of(attached or sorted(data), months)
        inside = attached or sorted(path for path in data if is_within(path, folder))
        rest = sorted((read | named) - {*inside})
        return cls(
            data=inside,
            folder=folder,
            assets=[path for path in rest if not is_within(path, DRIVE)],
            elsewhere=[path for path in rest if is_within(path, DRIVE)],
        )

    @property
    def is_on_drive(self) -> bool:
        return is_within(self.folder, DRIVE)


def at(chat: Chat, name: str) -> list[str]:
    """The documents that a name stood for. A zip stands for its members."""
    holder = next((one for one in folders_above(name) if one in chat.documents), name)
    with suppress(DabhandError):
        place = locate(holder, places_of(chat.documents), "")
        within = [path for path in chat.documents if is_within(path, place)]
        return within if place else [path for path in within if not is_within(path, DRIVE)]
    return []


def likeness_of(paths: Collection[str], months: Months | None) -> dict[str, list[str]]:
    """What next month's documents will have in common with these."""
    marks = [months and _MARK.search(months.slotted(path)) for path in paths]
    return {
        "marks": sorted({one[0].rstrip("-_ /.") for one in marks if one}) if all(marks) else [],
        "endings": sorted({splitext(path)[1].lower() for path in paths}),
    }


def _folder_of(paths: Sequence[str], months: Months | None) -> str:
    """The nearest that holds them and is not named after the month."""

    def lasting(path: str) -> str:
        parts = dirname(path).split("/")
        return "/".join(takewhile(lambda one: not months or months.slotted(one) == one, parts))

    folders = Counter(map(lasting, paths))
    common = commonpath([*folders]) if folders else ""
    return folders.most_common(1)[0][0] if common == DRIVE else common

"""Each skill's line in the Library: its key, its state, and what shadows it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dabhand.skills.found import SHELVES, Catalogue, Found, Shelf
from dabhand.skills.library.history import History
from dabhand.skills.library.published import Standing
from dabhand.skills.library.schemas import LibraryEntry
from dabhand.skills.skill import WIZARD_FILES
from dabhand.skills.uses import Count, Counted

_CLAIM_TO_THE_NAME: Sequence[Shelf] = ("library", "folder", "attached", "bundled", "learned")
"""Of namesakes, the first has the bare name as its key."""


@dataclass(frozen=True)
class Listed:
    entry: LibraryEntry
    shelf: Shelf
    kept: History | Found
    is_loser: bool = False


@dataclass(frozen=True)
class Listing:
    own: Catalogue
    losers: Mapping[str, Sequence[Found]]
    """Those in the user's folder that have the name of an earlier one there."""
    bundled: Catalogue
    histories: Sequence[History]
    standing: Standing
    counts: Mapping[Counted, Count]

    def by_key(self, name: str | None = None) -> dict[str, Listed]:
        by_name: dict[str, dict[Shelf, History | Found]] = defaultdict(dict)
        for history in self.histories:
            by_name[history.newest.name][history.newest.shelf] = history
        folders: dict[Shelf, Catalogue] = {"folder": self.own, "bundled": self.bundled}
        for shelf, catalogue in folders.items():
            for its in catalogue.skills.keys() & {name} if name else catalogue.skills:
                by_name[its][shelf] = catalogue.skills[its]
        return {
            one.entry.key: one
            for its, namesakes in by_name.items()
            for one in self._listed(its, namesakes)
        }

    def _listed(self, name: str, namesakes: Mapping[Shelf, History | Found]) -> Iterator[Listed]:
        first, in_use = min(namesakes, key=_CLAIM_TO_THE_NAME.index), None
        for shelf in sorted(namesakes, key=SHELVES.index):
            kept, place = namesakes[shelf], (shelf, name)
            facts = self._of_history(kept) if isinstance(kept, History) else _of_folder(kept, shelf)
            count = self.counts.get((name, isinstance(kept, History)), Count())
            entry = LibraryEntry(
                key=name if shelf == first else f"{shelf}:{name}",
                name=name,
                is_off=place in self.standing.off,
                is_pinned=place in self.standing.pinned,
                uses=count.uses,
                successes=count.successes,
                **facts,
            )
            if entry.is_published and entry.is_off:
                entry.state = "off"
            elif entry.is_published and in_use:
                entry.state, entry.shadowed_by = "shadowed", in_use
            elif entry.is_published:
                in_use = entry.key
            yield Listed(entry, shelf, kept)
            if shelf == "folder":
                yield from self._losers_to(entry)

    def _losers_to(self, winner: LibraryEntry) -> Iterator[Listed]:
        for number, found in enumerate(self.losers.get(winner.name, ()), 2):
            entry = LibraryEntry(
                key=f"folder-{number}:{winner.name}",
                name=winner.name,
                shadowed_by=winner.key,
                is_off=False,
                is_pinned=False,
                uses=0,
                successes=0,
                **_of_folder(found, "folder") | {"state": "shadowed"},
            )
            yield Listed(entry, "folder", found, is_loser=True)

    def _of_history(self, history: History) -> dict[str, Any]:
        current, label = history.current, history.current.label
        found = self.standing.skills.get((current.shelf, current.name))
        unpublished = "draft" if label.is_written else "quarantined"
        return {
            "source": current.source,
            "state": "published" if history.in_use else unpublished,
            "is_published": bool(history.in_use),
            "has_update": bool(history.in_use and history.waiting),
            "digest": current.digest,
            "runtime_type": label.runtime_type or (found and found.skill.declared.runtime_type),
            "original_name": label.original_name,
            "title": label.title,
            "description": label.description,
            "origin": label.origin,
            "gravest": label.gravest,
            "is_written": label.is_written,
            "has_wizard": label.has_wizard,
        }


def _of_folder(found: Found, shelf: Shelf) -> dict[str, Any]:
    skill = found.skill
    return {
        "source": shelf,
        "state": "draft" if skill.is_draft else "published",
        "is_published": not skill.is_draft,
        "has_update": False,
        "digest": None,
        "runtime_type": skill.declared.runtime_type,
        "original_name": None,
        "title": skill.title,
        "description": skill.description,
        "origin": None,
        "gravest": None,
        "has_wizard": any(map(found.has, WIZARD_FILES)),
    }

"""Names that are taken, and what can be done about each."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import count

from dabhand.errors import BadInput, Conflict
from dabhand.skills.front_matter import standard_name
from dabhand.skills.intake.shipment import Candidate, SkillOrigin
from dabhand.skills.library.history import History
from dabhand.skills.library.offers import Clash, Pick
from dabhand.skills.standard import LONGEST

_COPY_NUMBER = re.compile(r" ?\(\d+\)(?=\.|$)")
"""A browser adds one to a file that is downloaded again."""


@dataclass(frozen=True)
class Place:
    """Where a candidate goes."""

    name: str
    history: History | None = None
    """That of the skill of which it is a new version."""


class Names:
    """All that are taken, as one import goes through its candidates in order."""

    def __init__(
        self,
        bundled: Collection[str],
        own: Collection[str],
        library: Mapping[str, History],
        candidates: Iterable[Candidate],
        updating: str | None,
    ) -> None:
        """`updating` is the imported skill for which the one candidate was fetched."""
        self._updating = updating if updating in library else None
        self._bundled, self._own, self._library = bundled, own, library
        self._claimed: set[str] = set()
        self._wanted = {one.skill.name for one in candidates}
        self._by_origin: dict[tuple[str, ...], str] = {}
        # Renamed ones come first, so that one that kept its name takes their place.
        for name, history in sorted(library.items(), key=lambda pair: _kept_its_name(pair[1])):
            label = history.newest.label
            if label.origin:
                sources = _sources(label.original_name or name, label.origin)
                self._by_origin |= dict.fromkeys(sources, name)

    def offer(self, candidate: Candidate) -> Clash | None:
        """What stands in its way, if every candidate so far is taken as is suggested."""
        clash = self._clash(candidate)
        if clash:
            self._wanted.add(clash.free_name)
        self._claimed.add(self._counterpart(candidate))
        return clash

    def settle(self, candidate: Candidate, pick: Pick) -> Place | None:
        """None if it is to be skipped. Raises `BadInput` if it cannot go where it was asked to."""
        clash = self._clash(candidate)
        if clash and pick.on_conflict == "skip":
            return None
        if pick.name is not None and pick.on_conflict != "replace":
            place = Place(self._if_free(pick.name))
        elif not clash:
            place = Place(candidate.skill.name)
        elif pick.on_conflict not in clash.choices:
            *others, last = clash.choices
            raise Conflict(f"{clash.message} Choose to {', '.join(others)} or {last} it.")
        elif pick.on_conflict == "rename":
            place = Place(clash.free_name)
        else:
            name = self._counterpart(candidate)
            place = Place(name, self._library.get(name))
        self._claimed.add(place.name)
        return place

    def _counterpart(self, candidate: Candidate) -> str:
        """The name under which the Library would already have it."""
        name = candidate.skill.name
        known = filter(None, map(self._by_origin.get, _sources(name, candidate.origin)))
        return self._updating or next(known, name)

    def _clash(self, candidate: Candidate) -> Clash | None:
        name, known_as = candidate.skill.name, self._counterpart(candidate)
        if not self._is_taken(known_as):
            return None
        clash = Clash(
            taken_by="bundled",
            message=f"The name {name} is taken by a skill that comes with Dabhand.",
            choices=["rename", "replace", "skip"],
            free_name=self._free_like(name),
        )
        if known_as in self._claimed:
            clash.taken_by, clash.choices = "archive", ["rename", "skip"]
            clash.message = f"The name {name} is taken by another skill in this import."
        elif known_as in self._own:
            clash.taken_by, clash.choices = "folder", ["rename", "skip"]
            clash.message = f"The name {known_as} is taken by a skill in your skills folder."
        elif history := self._library.get(known_as):
            clash.taken_by, clash.choices = "imported", ["replace", "rename", "skip"]
            origin = history.newest.label.origin
            came = f"imported from {origin.name}" if origin else "written here"
            clash.message = (
                f"The name {name} is taken by a skill that was {came}."
                if known_as == name
                else f"The skill {name} was already {came}, as {known_as}."
            )
        return clash

    def _is_taken(self, name: str) -> bool:
        return any(
            name in some for some in (self._claimed, self._own, self._library, self._bundled)
        )

    def _if_free(self, given: str) -> str:
        if not (name := standard_name(given)):
            raise BadInput("A new name needs letters or digits.")
        if self._is_taken(name):
            raise Conflict(f"The name {name} is taken too. Choose another.")
        return name

    def _free_like(self, name: str) -> str:
        endings = (f"-{number}" for number in count(2))
        names = (name[: LONGEST["name"] - len(end)].rstrip("-") + end for end in endings)
        return next(one for one in names if one not in self._wanted and not self._is_taken(one))


def _sources(name: str, origin: SkillOrigin) -> list[tuple[str, ...]]:
    """Exactly where it came from, and then that place in any spelling and on any branch."""
    repository = origin.name.partition("#")[0].removesuffix(".git")
    place = _COPY_NUMBER.sub("", origin.name) if origin.kind == "file" else repository
    return [(name, origin.path, origin.name), (name, origin.path, place.lower(), "or the like")]


def _kept_its_name(history: History) -> bool:
    return history.newest.label.original_name is None

"""Every wording of a skill that has been ranked, each in a row of its own.

A library is a choice of rows. So an edit, a draft or a test chat adds one row and changes no other.
"""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from dabhand.skills.found import Catalogue, Found
from dabhand.skills.routing.index.fusion import best_of, fused
from dabhand.skills.routing.index.meanings import Meanings
from dabhand.skills.routing.index.words import Words
from dabhand.skills.routing.profile import Profile
from dabhand.skills.routing.request import Request
from dabhand.skills.routing.standing import Standing
from dabhand.skills.skill import Skill

_READ_AT_ONCE = 100
_SPARE_ROWS = 2000


@dataclass(frozen=True)
class View:
    """The skills to choose from."""

    skills: list[Skill]
    profiles: list[Profile]
    rows: NDArray[np.intp]


class Corpus:
    """Its calls block, and any thread may make them."""

    def __init__(self) -> None:
        self.meanings = Meanings()
        self._words = Words()
        self._rows: dict[Profile, int] = {}
        self._profiles: list[Profile] = []
        self._latest: dict[str, tuple[Skill, int]] = {}
        """By name. Knowing a skill again by identity is far quicker than comparing its words."""
        self._unread: dict[int, Profile] = {}
        """Those whose instructions are not yet in the index."""
        self._largest = 0
        self._adding = threading.Lock()
        self._views = lru_cache(maxsize=8)(self._view_of)

    @property
    def is_read(self) -> bool:
        return not self._unread

    @property
    def is_mostly_stale(self) -> bool:
        return len(self._rows) > 2 * self._largest + _SPARE_ROWS

    def view(
        self,
        catalogue: Catalogue,
        among: Callable[[Found], bool] | None = None,
        instead: Skill | None = None,
    ) -> View:
        view = self._views(catalogue, among)
        if not instead:
            return view
        own = self._added([instead])
        kept = [place for place, one in enumerate(view.skills) if one.name != instead.name]
        return View(
            [instead, *(view.skills[place] for place in kept)],
            [*own.profiles, *(view.profiles[place] for place in kept)],
            np.concatenate([own.rows, view.rows[kept]]),
        )

    def read_on(self) -> None:
        """Index the instructions of a few more skills."""
        with self._adding:
            batch = dict(islice(self._unread.items(), _READ_AT_ONCE))
            self._words.add_wholes(batch)
            for row in batch:
                del self._unread[row]

    def rank(self, view: View, request: Request, most: int) -> list[Standing]:
        if not view.skills:
            return []
        closeness = self.meanings.closeness(request, view.rows)
        by_words = self._words.scores(request, view.rows, heads_only=not self.is_read)
        scores = fused(request, by_words, closeness, view.profiles)
        best = max(scores.max(), 1e-9)
        return [
            Standing(
                request,
                view.skills[place],
                view.profiles[place],
                rank,
                score=float(max(0, scores[place] / best)),
                closeness=0 if closeness is None else float(np.nan_to_num(closeness[place])),
            )
            for rank, place in enumerate(best_of(scores, most), 1)
        ]

    def _view_of(self, catalogue: Catalogue, among: Callable[[Found], bool] | None) -> View:
        self._largest = max(self._largest, len(catalogue.skills))
        found = (catalogue.skills[name] for name in sorted(catalogue.skills))
        return self._added(one.skill for one in filter(among, found))

    def _added(self, wanted: Iterable[Skill]) -> View:
        skills = list(wanted)
        with self._adding:
            changed = [one for one in skills if self._latest.get(one.name, [None])[0] is not one]
            first_new = len(self._profiles)
            for skill in changed:
                row = self._rows.setdefault(profile := Profile.of(skill), len(self._profiles))
                if row == len(self._profiles):
                    self._profiles.append(profile)
                self._latest[skill.name] = skill, row
            self._index(dict(enumerate(self._profiles[first_new:], first_new)))
            rows = [self._latest[one.name][1] for one in skills]
        return View(skills, [self._profiles[row] for row in rows], np.array(rows, np.intp))

    def _index(self, new: dict[int, Profile]) -> None:
        self._words.add_heads(new)
        self.meanings.add(new)
        if len(new) <= _READ_AT_ONCE:
            self._words.add_wholes(new)
        else:
            self._unread |= new

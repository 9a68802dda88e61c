"""Gathering what a skill reaches outside its folder, and what that reaches in turn."""

import posixpath
from collections import deque
from itertools import takewhile

from dabhand.skills.contents import Layout
from dabhand.skills.intake.archives.leftovers import is_instructions
from dabhand.skills.intake.archives.tree import File, Folder
from dabhand.skills.intake.holding import LIMITS, Holding
from dabhand.skills.intake.reach.mentions import Mention
from dabhand.skills.intake.reach.pointers import PointerReader
from dabhand.wording import listed, shortened

# These are about the whole repository, and link to all of it.
_OVERVIEWS = {"readme", "changelog", "contributing", "agents", "claude", "summary"}
_MOST_BY_HEARSAY = 100
"""Outside files, after which other people's documents bring no more. Scripts still do."""
_IMPORT_MORE = " Import the whole folder or repository that it stood in, and pick it from there."


class Reach:
    def __init__(
        self, folder: Folder, plugin_root: Folder | None, holding: Holding, reader: PointerReader
    ) -> None:
        self._folder, self._holding, self._reader = folder, holding, reader
        self._above = list(folder.upwards())
        self._plugin_roots = [self._above.index(plugin_root)] if plugin_root else self._guesses()
        self._plugin_root = self._climb = 0
        self._own_count = len(holding.files)
        self._waiting = deque(holding.files)
        self._brought: set[str] = set()
        self._missing: dict[str, None] = {}
        self._too_much: dict[str, None] = {}
        while self._waiting:
            self._read(self._waiting.popleft())

    @property
    def layout(self) -> Layout:
        names = self._folder.path.split("/")
        within = "/".join(names[len(names) - self._climb :])
        return Layout(within=within, plugin_root=_up(self._plugin_root))

    @property
    def warnings(self) -> list[str]:
        missing, too_much = listed(list(self._missing)), listed(list(self._too_much))
        advice = _IMPORT_MORE if len(self._above) <= 2 else ""
        said = [
            missing and f"It refers to {missing}, which did not come with it.{advice}",
            too_much and f"It refers to {too_much}: left out, as many skills or over {LIMITS}.",
        ]
        return list(filter(None, said))

    def _guesses(self) -> list[int]:
        """With no manifest, a plugin's root is most often the folder that holds `skills`."""
        levels = range(len(self._above))
        return sorted(levels, key=lambda up: not (up and self._above[up - 1].name == "skills"))

    def _read(self, path: str) -> None:
        is_outside = path.startswith("../")
        pointers = self._reader.of(self._holding.files[path], is_outside)
        is_hearsay = is_outside and not pointers.is_script
        # A document often gives a path as it is typed in the skill's folder.
        starts = [posixpath.dirname(path), *([] if is_outside else [""])]
        python_path = starts[:1]
        for mention in pointers.paths:
            if is_hearsay and len(self._holding.files) - self._own_count >= _MOST_BY_HEARSAY:
                return
            if mention.is_from_plugin:
                place = self._from_plugin(mention, is_hearsay)
            else:
                place = self._meet(mention, starts, is_hearsay)
            if place is None and mention.needed and not is_hearsay:
                leaves = _climb(posixpath.join(starts[0], mention.spellings[0]))
                if leaves or mention.is_from_plugin:
                    self._missing[shortened(mention.needed, 120)] = None
            elif place and place not in python_path and self._folder.find(place) in self._above:
                python_path.append(place)
        for module in pointers.modules:
            if is_outside or python_path[1:] or module.spellings[0].startswith("../"):
                self._meet(module, python_path, is_hearsay, is_module=True)

    def _from_plugin(self, mention: Mention, is_hearsay: bool) -> str | None:
        for level in self._plugin_roots:
            if (place := self._meet(mention, [_up(level)], is_hearsay)) is not None:
                if self._folder.find(place) not in self._above:  # Any guess has itself.
                    self._plugin_roots = [level]
                self._plugin_root = level
                self._climb = max(self._climb, level)
                return place
        return None

    def _meet(
        self, mention: Mention, starts: list[str], is_hearsay: bool, is_module: bool = False
    ) -> str | None:
        """Brings what it names, and gives its path. None if there is no such thing."""
        self._holding.budget.look_ups.add(len(starts))
        for start in starts:
            for spelling in mention.spellings:
                place = posixpath.normpath(f"{start or '.'}/{spelling}")
                node = self._folder.find(place)
                if node in self._above and not is_module:
                    return place
                if node and node not in self._above:
                    self._bring(place, node, is_hearsay)
                    return place
        return None

    def _bring(self, place: str, node: File | Folder, is_hearsay: bool) -> None:
        if not (climb := _climb(place)) or place in self._brought:
            return
        # `../../skills/other` and `../other` are one place, and `../own` is not outside at all.
        here = f"/{self._folder.path}"
        path = posixpath.relpath(posixpath.normpath(f"{here}/{place}"), here)
        if is_hearsay and isinstance(node, Folder) and node.instructions_name():
            return
        self._brought.add(place)
        new = None if _is_a_collection(node) else self._holding.take(path, node)
        if new is None:
            self._too_much[shortened(path, 120)] = None
            return
        self._climb = max(self._climb, climb)
        for one in new:
            name = posixpath.basename(one)
            is_overview = name.partition(".")[0].lower() in _OVERVIEWS and name.endswith(".md")
            if not is_overview and not (is_hearsay and is_instructions(name)):
                self._waiting.append(one)


def _is_a_collection(node: File | Folder) -> bool:
    return isinstance(node, Folder) and node.skills_below > 3 and not node.instructions_name()


def _climb(path: str) -> int:
    return len(list(takewhile("..".__eq__, posixpath.normpath(path).split("/"))))


def _up(levels: int) -> str:
    return "/".join([".."] * levels) or "."

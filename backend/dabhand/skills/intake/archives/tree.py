"""An archive's folders and files. A link is another name for the same node, and copies nothing."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field

from dabhand.skills.intake.archives.leftovers import is_instructions
from dabhand.skills.intake.archives.spool import Stored
from dabhand.skills.intake.limits import MOST_DEPTH


@dataclass(frozen=True, slots=True, eq=False)
class File:
    path: str
    stored: Stored
    executable: bool


@dataclass(slots=True, eq=False)
class Folder:
    path: str = ""
    parent: "Folder | None" = None
    children: "dict[str, Folder | File]" = field(default_factory=dict)
    leftovers: set[str] = field(default_factory=set)
    remarks: list[str] = field(default_factory=list)
    """Sentences on what else had to be put right in it."""
    skills_below: int = 0
    """Counted when the tree is searched."""

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)

    def path_to(self, name: str) -> str:
        return f"{self.path}/{name}" if self.path else name

    def find(self, path: str) -> "Folder | File | None":
        node: Folder | File | None = self
        for name in path.split("/"):
            if not isinstance(node, Folder):
                return None
            if name not in ("", "."):
                node = node.parent if name == ".." else node.children.get(name)
        return node

    def instructions_name(self) -> str | None:
        names = [
            name
            for name, child in self.children.items()
            if isinstance(child, File) and is_instructions(name)
        ]
        return min(names, key=lambda name: (len(name), name), default=None)

    def upwards(self) -> "Iterator[Folder]":
        folder: Folder | None = self
        while folder:
            yield folder
            folder = folder.parent

    def downwards(self) -> "Iterator[Folder]":
        """Each folder once, at its own place, but for installed packages."""
        yield self
        for name, child in sorted(self.children.items()):
            is_own = isinstance(child, Folder) and child.path == self.path_to(name)
            if is_own and isinstance(child, Folder) and name != "node_modules":
                yield from child.downwards()

    def walk(
        self, without: str = "", _inside: "tuple[Folder, ...]" = ()
    ) -> "Iterator[tuple[str, Folder | File]]":
        """Through links too, so it can be all but endless: take only as much as is needed."""
        inside = (*_inside, self)
        for name, child in self.children.items():
            if name != without and child not in inside:
                yield name, child
                if isinstance(child, Folder) and len(inside) < MOST_DEPTH:
                    for path, node in child.walk(without, inside):
                        yield f"{name}/{path}", node

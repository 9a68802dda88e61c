"""Following an archive's links, inside the tree and never on a disk."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from dabhand.skills.intake.archives.members import LinkMember, is_absolute, leaving, shown, spelt
from dabhand.skills.intake.archives.tree import File, Folder

_MOST_HOPS = 40
_MOST_TEXT_BYTES = 300
_ONLY_A_PATH = re.compile(r"[\w.@+ /-]+")


@dataclass
class _Link:
    member: LinkMember
    text: File | None = None
    """If it was saved as text: the file that it stays, should it lead nowhere."""
    is_followed: bool = False
    node: Folder | File | None = None


class Links:
    def __init__(self) -> None:
        self._links: dict[tuple[Folder, str], _Link] = {}
        self._displaced: list[tuple[Folder, LinkMember]] = []

    def add(self, folder: Folder, name: str, member: LinkMember) -> None:
        if name in folder.children or (folder, name) in self._links:
            self._displaced.append((folder, member))
        else:
            self._links[folder, name] = _Link(member)

    def add_if_text(self, folder: Folder, name: str, file: File) -> None:
        """Where git cannot make a link, as on Windows, it saves the target as a line of text."""
        if (earlier := self._links.pop((folder, name), None)) and not earlier.text:
            self._displaced.append((folder, earlier.member))
        if target := link_text(name, file):
            self._links[folder, name] = _Link(LinkMember(file.path, target), file)

    def follow(self) -> None:
        for folder, member in self._displaced:
            self._target(folder, _Link(member), 0)  # Unused, but it may not leave either.
        nodes = {place: self._child(*place, 0) for place in self._links}
        for (folder, name), node in nodes.items():
            link = self._links[folder, name]
            if node is None or node in [*folder.upwards()]:
                why = "leads to a folder that it is in" if node else "leads nowhere"
                if not link.text:
                    folder.remarks.append(f"The link {shown(name)} {why}, and is left out.")
            else:
                folder.children[name] = node
                if link.text and node is not link.text:
                    target = shown(link.member.target)
                    folder.remarks.append(f"{shown(name)} is read as a link to {target}.")

    def _child(self, folder: Folder, name: str, hops: int) -> Folder | File | None:
        if not (link := self._links.get((folder, name))):
            return folder.children.get(name)
        if not link.is_followed and hops < _MOST_HOPS:
            link.is_followed = True  # Already, so that a loop ends here.
            link.node = self._target(folder, link, hops + 1) or link.text
        return link.node

    def _target(self, folder: Folder, link: _Link, hops: int) -> Folder | File | None:
        target = spelt(link.member.target)
        node: Folder | File | None = folder
        depth = -1 if is_absolute(target) else link.member.path.count("/")
        for name in target.split("/"):
            if depth < 0 or name in ("", "."):
                continue
            if not isinstance(node, Folder):
                node = None
            else:
                node = node.parent if name == ".." else self._child(node, name, hops)
            step = -1 if name == ".." else 1
            depth = node.path.count("/") + bool(node.path) if node else depth + step
        if depth < 0 and not link.text:
            raise leaving(link.member)
        return node if depth >= 0 else None


def link_text(name: str, file: File) -> str | None:
    """A short file can hold a path for other reasons, so its name has to fit too."""
    if file.stored.size > _MOST_TEXT_BYTES:
        return None
    text = file.stored.read().decode(errors="replace")
    if name.lower() == "skill.md":
        text = text.strip()
    if not _ONLY_A_PATH.fullmatch(text):
        return None
    target, ending = PurePosixPath(text), PurePosixPath(name).suffix
    if "/" in text and target.name == name:
        return text
    is_alike = target.suffix == ending and not name.startswith(".")
    return text if is_alike and (text.startswith("../") or ending == ".md") else None

"""Making a tree of an archive's members."""

import re
from collections.abc import Sequence

from dabhand.skills.intake.archives.leftovers import is_leftover
from dabhand.skills.intake.archives.links import Links
from dabhand.skills.intake.archives.members import FileMember, LinkMember, Member, shown
from dabhand.skills.intake.archives.tree import File, Folder
from dabhand.skills.intake.limits import Budget

_CONTROL = re.compile(r"[\0-\x1f\x7f]")
_NO_MODES = (0, 0o666)
"""The second is what Windows says of every file."""


def tree_of(members: Sequence[Member], budget: Budget) -> Folder:
    top = Folder()
    has_modes = any(isinstance(one, FileMember) and one.mode not in _NO_MODES for one in members)
    # All folders come first, so that a file or link never stands where one is needed.
    placed = [(place, one) for one in members if (place := _place(top, one.path, budget))]
    links = Links()
    for (folder, name), member in placed:
        there = folder.children.get(name)
        if isinstance(member, LinkMember):
            links.add(folder, name, member)
        elif isinstance(there, Folder):
            if member.stored.size:  # Some programs write each folder as an empty file too.
                folder.remarks.append(
                    f"The file {shown(name)} has a folder's name, and is left out."
                )
        else:
            if there and there.stored.digest != member.stored.digest:
                folder.remarks.append(f"The archive holds {shown(name)} twice. The later is used.")
            runs = bool(member.mode & 0o100) if has_modes else member.stored.head(2) == b"#!"
            file = folder.children[name] = File(member.path, member.stored, runs)
            links.add_if_text(folder, name, file)
    links.follow()
    return top


def _place(top: Folder, path: str, budget: Budget) -> tuple[Folder, str] | None:
    """Its folder and name, unless it is left out."""
    folder, names = top, path.removeprefix("__MACOSX/").split("/")
    is_resource_fork = path.startswith("__MACOSX/")
    for left, name in zip(reversed(range(len(names))), names, strict=True):
        if is_leftover(name):
            folder.leftovers.add("__MACOSX" if is_resource_fork else name.strip())
            return None
        if _CONTROL.search(name) or len(name.encode()) > 255:
            folder.remarks.append(f"{shown(name)} is left out, since no file can have that name.")
            return None
        if not left:
            break
        if not isinstance(child := folder.children.get(name), Folder):
            if is_resource_fork:
                return None
            budget.folders.add()
            child = folder.children[name] = Folder(folder.path_to(name), folder)
        folder = child
    return (folder, names[-1]) if path and not is_resource_fork else None

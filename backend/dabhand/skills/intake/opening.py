"""From an archive's members to the skills that were asked for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import IO

from dabhand.errors import BadInput, TooLarge
from dabhand.skills.intake.archives.formats import HEAD_BYTES, is_archive, members_of
from dabhand.skills.intake.archives.members import Member, shown
from dabhand.skills.intake.archives.planting import tree_of
from dabhand.skills.intake.archives.spool import Spool
from dabhand.skills.intake.archives.tree import File, Folder
from dabhand.skills.intake.finding import Finds
from dabhand.skills.intake.limits import Budget
from dabhand.skills.intake.plugins import MANIFESTS
from dabhand.skills.intake.shipment import Refused, Shipment, SkillOrigin
from dabhand.skills.intake.wanting import only

_ENDINGS = re.compile(r"(?: ?\(\d+\))?(?:\.(?:zip|skill|tar|t?gz|t?bz2|t?xz|md|txt|git)){0,3}$")


def opened_file(
    file: IO[bytes], spool: Spool, origin: SkillOrigin, name: str, wanted: Sequence[str] = ()
) -> Shipment:
    finds = Finds(origin, Budget(file.seek(0, 2)))
    return opened(members_of(file, spool, finds.budget), spool, finds, name, wanted=wanted)


def opened(
    members: Sequence[Member],
    spool: Spool,
    finds: Finds,
    name: str,
    path: str = "",
    wanted: Sequence[str] = (),
) -> Shipment:
    """`path` is the only part to look in, and `wanted` the names of the skills to tick."""
    top = tree_of(members, finds.budget)
    if not (node := top.find(path)):
        raise BadInput(f"{name} has no {shown(path)}. Check the address.")
    if isinstance(node, File) and is_archive(node.stored.head(HEAD_BYTES)):
        _search_inside(node, spool, finds, "")
    else:
        start = _meant(top, path, node)
        base = top if finds.origin.revision else _unwrapped(top)
        finds.search(top, start, base, _stem(name))
        _search_each_inside(start, base, spool, finds)
    if not finds.candidates and not finds.refused:
        said = f"There is no SKILL.md in {shown(path) if path else name}, so it holds no skill."
        raise BadInput(" ".join([said, *(finds.notes or ["Check that it is the right one."])]))
    candidates = sorted(finds.candidates, key=lambda one: one.path)
    shipment = Shipment(name, candidates, finds.refused, finds.all_notes, spool.close)
    if isinstance(node, File) and any(one.path == node.path for one in candidates):
        ticked = [replace(one, wanted=one.path == node.path) for one in candidates]
        return replace(shipment, candidates=ticked)
    return only(wanted, shipment) if wanted else shipment


def _meant(top: Folder, path: str, node: File | Folder) -> Folder:
    """A link to any part of a skill means the skill, and one to a manifest its plugin."""
    if isinstance(node, File):
        folder = top.find((node.path if path.endswith("SKILL.md") else path).rpartition("/")[0])
        node = folder if isinstance(folder, Folder) else top
    if node.name == MANIFESTS and node.parent:
        return node.parent
    if any(one.instructions_name() for one in node.downwards()):
        return node
    return next((one for one in node.upwards() if one.instructions_name()), node)


def _unwrapped(top: Folder) -> Folder:
    """A download of a repository is in one folder, which is named after its branch or commit."""
    children = list(top.children.values())
    return children[0] if len(children) == 1 and isinstance(children[0], Folder) else top


def _search_each_inside(start: Folder, base: Folder, spool: Spool, finds: Finds) -> None:
    """An archive among a skill's own files is left as it is."""
    skills = {folder for folder in start.downwards() if folder.instructions_name()}
    loose = [folder for folder in start.downwards() if skills.isdisjoint(folder.upwards())]
    files = {child: None for folder in loose for child in folder.children.values()}
    inner = [one for one in files if isinstance(one, File) and is_archive(one.stored.head(512))]
    known, count = {one.skill.name for one in finds.candidates}, len(finds.candidates)
    for file in inner:
        try:
            _search_inside(file, spool, finds, f"{file.path.removeprefix(base.path).strip('/')}/")
        except TooLarge as error:
            if not skills:
                raise
            finds.notes.append(f"No archives inside it were opened after {file.path}. {error}")
            break
        except BadInput as error:
            if not skills:
                finds.refused.append(Refused(path=file.path, reason=str(error)))
    # A repository often keeps packed copies of its skills, and those may be stale.
    finds.candidates[count:] = [
        one for one in finds.candidates[count:] if one.skill.name not in known
    ]


def _search_inside(file: File, spool: Spool, finds: Finds, inside: str) -> None:
    finds.budget.entries.add(10)  # Even an empty one takes some opening.
    with spool.scratch() as copy:
        copy.writelines(file.stored.chunks())
        top = tree_of(members_of(copy, spool, finds.budget), finds.budget)
    finds.search(top, top, _unwrapped(top), _stem(file.path.rpartition("/")[2]), inside)


def _stem(name: str) -> str:
    file = name[-200:].lower().removesuffix("/skill.md").rpartition("/")[2]
    return _ENDINGS.sub("", file) or "skill"

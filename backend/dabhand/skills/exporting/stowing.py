"""What one folder has no place for: the files outside it, its layout and its package list.

Such files are stowed inside it, and a note under `metadata` tells of the rest. The note may be a
stranger's, so all that it says is checked.
"""

import re
from collections.abc import Sequence

from pydantic import BaseModel, Field, ValidationError

from dabhand.conversations.paths import require_one_tree
from dabhand.errors import Conflict
from dabhand.skills.contents import Contents, Layout, SkillFile
from dabhand.skills.front_matter.fences import parts_of
from dabhand.skills.front_matter.packing import BUNDLE_NOTE
from dabhand.skills.front_matter.repairs import Repairs
from dabhand.skills.packages.needs import Package
from dabhand.skills.skill import BrokenSkill
from dabhand.text import decode
from dabhand_kit.packages.requirements import MOST_PACKAGES

_MOST_FOLDERS_ABOVE = 32
_FOLDER = re.compile(r"(?!\.\.?$)[^/\\\0-\x1f]{1,255}")
_STOWED = re.compile(r"([1-9][0-9]?)-up/(.+)", re.DOTALL)
# Under its own name, another skill's file would be imported as a skill.
_INSTRUCTIONS = re.compile(r"(?:^|/)skill\.md_*+$", re.IGNORECASE)


class _Note(BaseModel):
    layout: Layout = Layout()
    outside: str = ""
    """The folder in which files are stowed."""
    packages: tuple[Package, ...] = Field((), max_length=MOST_PACKAGES)
    dropped: tuple[Package, ...] = ()
    """Those that the scan found, and a person took off the list."""


def stowed(
    contents: Contents, packages: Sequence[Package], found: Sequence[Package]
) -> tuple[dict[str, SkillFile], str]:
    """Files that all lie in the skill's folder, and the note, if there is anything to tell."""
    files = {path: file for path, file in contents.files.items() if not path.startswith("../")}
    note = _Note(layout=contents.layout, packages=packages, dropped=_not_among(packages, found))
    if outside := sorted(contents.files.keys() - files.keys()):
        taken = {path.partition("/")[0].lower() for path in files}
        note.outside = "outside"
        while note.outside in taken:
            note.outside += "_"
        files |= {f"{note.outside}/{_inside(path)}": contents.files[path] for path in outside}
    return files, note.model_dump_json(exclude_defaults=True) if note != _Note() else ""


def restored(contents: Contents) -> Contents:
    """As it was before it was exported. Any other skill comes back unchanged."""
    note = _note_of(contents)
    above = note.layout.within.split("/") if note.layout.within else []
    if not above or not _is_sound(above, note.layout.plugin_root):
        return contents
    files: dict[str, SkillFile] = {}
    for path, file in contents.files.items():
        folder, _, inside = path.partition("/")
        place = _outside(inside, above) if folder == note.outside else path
        if not place or place in files or path.startswith("../"):
            return contents
        files[place] = file
    try:
        require_one_tree(files)
    except Conflict:
        return contents
    return Contents(dict(sorted(files.items())), note.layout)


def listed_packages(contents: Contents, found: Sequence[Package] = ()) -> tuple[Package, ...]:
    """The list that it was exported with, if any, and what the scan has `found` that is new."""
    note = _note_of(contents)
    new = _not_among([*note.packages, *note.dropped], found)
    superseded = {(one.index, one.name) for one in new}
    kept = [one for one in note.packages if (one.index, one.name) not in superseded]
    return (*kept, *new)[:MOST_PACKAGES]


def _not_among(known: Sequence[Package], packages: Sequence[Package]) -> list[Package]:
    requirements = {(one.index, one.requirement) for one in known}
    return [one for one in packages if (one.index, one.requirement) not in requirements]


def _note_of(contents: Contents) -> _Note:
    text = decode(contents.files[contents.instructions_path].read())
    if BUNDLE_NOTE not in text:
        return _Note()
    try:
        metadata = Repairs().keys_of(parts_of(text).source).get("metadata")
        note = metadata.get(BUNDLE_NOTE, "") if isinstance(metadata, dict) else ""
        return _Note.model_validate_json(note)
    except (BrokenSkill, ValidationError):
        return _Note()


def _is_sound(above: list[str], plugin_root: str) -> bool:
    if len(above) > _MOST_FOLDERS_ABOVE or not all(map(_FOLDER.fullmatch, above)):
        return False
    return plugin_root in (".", *("/".join([".."] * n) for n in range(1, len(above) + 1)))


def _inside(path: str) -> str:
    rest = re.sub(r"^(?:\.\./)+", "", path)
    climbs = (len(path) - len(rest)) // len("../")
    return f"{climbs}-up/{rest}{'_' if _INSTRUCTIONS.search(rest) else ''}"


def _outside(inside: str, above: list[str]) -> str | None:
    if not (found := _STOWED.fullmatch(inside)):
        return None
    climbs, rest = int(found[1]), found[2]
    if climbs > len(above) or not all(map(_FOLDER.fullmatch, rest.split("/"))):
        return None
    # A path that came back down could take the place of a file that a person was shown.
    if rest.partition("/")[0] == above[-climbs]:
        return None
    return "../" * climbs + (rest.removesuffix("_") if _INSTRUCTIONS.search(rest) else rest)

"""A skill as a zip of one folder, which the standard's validator accepts."""

import io
import stat
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.exporting.stowing import stowed
from dabhand.skills.front_matter import read_skill
from dabhand.skills.front_matter.packing import BUNDLE_NOTE, flat, packed
from dabhand.skills.front_matter.writing import skill_text
from dabhand.skills.intake.shipment import Licence
from dabhand.skills.packages.needs import Package
from dabhand.skills.skill import BrokenSkill, Skill
from dabhand.skills.standard import strictly_read
from dabhand.text import decode

_UNIX = 3


def export(
    skill: Skill,
    contents: Contents,
    licence: Licence | None = None,
    packages: Sequence[Package] = (),
    found: Sequence[Package] = (),
) -> bytes:
    """The same skill always gives the same bytes. It blocks.

    `packages` is its list, and `found` that list as the scan made it, before anyone edited it.
    """
    files, note = stowed(contents, packages, found)
    original = files.pop(contents.instructions_path)
    keys = {**skill.keys, "name": skill.name}
    if flat(keys.get("description", "")) != skill.description:
        keys["description"] = skill.description
    if licence and not _has_text(files, licence):
        keys |= {} if skill.licence else {"license": licence.name}
        files |= _licence_file(files, licence)
    standard = packed(keys)
    if note:
        standard["metadata"] = {**standard.get("metadata", {}), BUNDLE_NOTE: note}
    instructions = original.read()
    if not _says(instructions, standard, skill.name):
        instructions = skill_text(standard, skill.body).encode()
    files["SKILL.md"] = SkillFile.of(instructions, original.executable)
    return _zipped(skill.name, files)


def _says(instructions: bytes, standard: dict[str, Any], name: str) -> bool:
    """A file that is already right is left as its author wrote it, with its comments."""
    try:
        return (
            strictly_read(instructions) == standard and not read_skill(instructions, name).warnings
        )
    except BrokenSkill:
        return False


def _has_text(files: Mapping[str, SkillFile], licence: Licence) -> bool:
    text = (licence.text or "").strip()
    own = (file for path, file in files.items() if "/" not in path and _is_licence(path))
    return bool(text) and any(decode(file.read()).strip().startswith(text) for file in own)


def _is_licence(name: str) -> bool:
    return "licen" in name.lower() or "copying" in name.lower()


def _licence_file(files: Mapping[str, SkillFile], licence: Licence) -> dict[str, SkillFile]:
    """It stood at the top of a repository, and most licences ask that it go with each copy."""
    taken = {path.partition("/")[0].lower() for path in files}
    free = [name for name in ("LICENSE", "LICENSE.txt", "COPYING") if name.lower() not in taken]
    return {free[0]: SkillFile.of(licence.text.encode())} if licence.text and free else {}


def _zipped(folder: str, files: Mapping[str, SkillFile]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, file in sorted(files.items()):
            entry = zipfile.ZipInfo(f"{folder}/{path}")
            entry.create_system = _UNIX
            entry.external_attr = (stat.S_IFREG | (0o755 if file.executable else 0o644)) << 16
            archive.writestr(entry, file.read(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()

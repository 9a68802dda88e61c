"""Content-hashed copies of skills, in the blob store."""

import codecs
import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import PurePosixPath
from typing import Any

from pydantic import BaseModel
from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.errors import BadInput
from dabhand.sandbox.protocol import Bundle
from dabhand.skills.contents import Contents, Layout, SkillFile
from dabhand.skills.front_matter import read_skill
from dabhand.skills.grants import Grants
from dabhand.skills.packages.needs import Package
from dabhand.skills.skill import Skill
from dabhand.skills.snapshot import Snapshot
from dabhand.storage.blobs import Blob, Blobs
from dabhand.storage.rows import NamedInWorkspace, Row

_SHELLS = (".sh", ".bash")


class SnapshotRow(NamedInWorkspace, Row):
    __tablename__ = "skill_snapshots"

    digest: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    files: Mapped[dict[str, Any]]
    """By path: its hash, its size, and whether it may be run."""
    extras: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))

    @property
    def is_imported(self) -> bool:
        return bool(self.extras and self.extras["packages"] is not None)


class _Extras(BaseModel):
    """What a skill's hash covers besides its name and files, if it has any of it."""

    layout: Layout = Layout()
    packages: tuple[Package, ...] | None = None


class Copies:
    """Each of these blocks."""

    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs
        self._skill = lru_cache(maxsize=256)(self._read)

    def make(
        self, skill: Skill, contents: Contents, packages: Sequence[Package] | None = None
    ) -> SnapshotRow:
        """Only an imported skill has a list of `packages`, even if it is empty."""
        declared = skill.declared
        entry = PurePosixPath(declared.entry).name if declared.runtime_type == "shell" else None
        files = {path: self._store(path, file, entry) for path, file in contents.files.items()}
        has = _Extras(layout=contents.layout, packages=packages)
        extras = None if has == _Extras() else has.model_dump(mode="json")
        hashed = [skill.name, files, *filter(None, [extras])]
        digest = hashlib.sha256(json.dumps(hashed).encode()).hexdigest()
        return SnapshotRow(digest=digest, name=skill.name, files=files, extras=extras)

    def open(self, copy: SnapshotRow, grants: Grants | None = None) -> Snapshot:
        """Without `grants`, the skill is as its author wrote it."""
        extras = _Extras.model_validate(copy.extras or {})
        blobs = {path: Blob(sha256, size) for path, (sha256, size, _) in copy.files.items()}
        executable = frozenset(path for path, (_, _, runs) in copy.files.items() if runs)
        files = {
            path: SkillFile(blob.size, partial(self._blobs.read, blob), path in executable)
            for path, blob in blobs.items()
        }
        contents = Contents(files, extras.layout)
        skill = self._skill(blobs[contents.instructions_path], copy.name)
        skill = grants.applied_to(skill) if grants else skill
        image, within = skill.declared.sandbox.image, extras.layout.within
        bundle = Bundle(copy.name, copy.digest, blobs, executable, image, within)
        return Snapshot(skill, bundle, contents, extras.packages or (), grants)

    def _read(self, instructions: Blob, name: str) -> Skill:
        return renamed(read_skill(self._blobs.read(instructions), name), name)

    def _store(self, path: str, file: SkillFile, entry: str | None) -> list[object]:
        try:
            content = file.read()
        except OSError as error:
            raise BadInput(f"{error.filename} cannot be read: {error.strerror}.") from None
        name = PurePosixPath(path)
        if name.suffix.lower() in _SHELLS or name.name == entry:
            content = _for_a_shell(content)
        blob = self._blobs.put(content)
        return [blob.sha256, blob.size, file.executable]


def renamed(skill: Skill, name: str) -> Skill:
    """A skill is renamed without a change to its files. Its title then tells it apart too."""
    if skill.name == name:
        return skill
    return replace(skill, name=name, title=name.replace("-", " ").capitalize())


def _for_a_shell(script: bytes) -> bytes:
    """A shell cannot run a script as Windows saves it."""
    script = script.removeprefix(codecs.BOM_UTF8)
    is_from_windows = script.partition(b"\n")[0].endswith(b"\r")
    return script.replace(b"\r\n", b"\n") if is_from_windows else script

"""A skill that is a folder of this machine."""

import os
from dataclasses import dataclass
from pathlib import Path

from dabhand.errors import BadInput, TooLarge
from dabhand.sandbox.protocol import MB, MOST_BUNDLE_BYTES
from dabhand.skills.contents import MOST_FILES, Contents, SkillFile
from dabhand.skills.exporting import restored
from dabhand.skills.found import Found
from dabhand.skills.skill import Problem
from dabhand.text import well_formed

NEVER_PART = ("__pycache__", "__MACOSX", "node_modules", ".git", ".venv", ".DS_Store")


@dataclass(frozen=True)
class InFolder(Found):
    file: Path
    """Its SKILL.md."""
    names: frozenset[str]
    """Of what its folder holds, so that thousands can be asked about a file that few have."""

    @property
    def folder(self) -> Path:
        return self.file.parent

    def has(self, path: str) -> bool:
        return path.partition("/")[0] in self.names and (self.folder / path).is_file()

    def read(self, path: str) -> bytes:
        return (self.folder / path).read_bytes()

    def place_of(self, path: str) -> str:
        return str(well_formed(str(self.folder / path)))

    def contents(self) -> Contents:
        try:
            # Its SKILL.md may be a link to one that is kept elsewhere.
            paths = _files_of(self.folder) | {self.file.name: self.file}
            files = {path: _as_file(file) for path, file in paths.items()}
        except OSError as error:
            raise BadInput(
                well_formed(f"{error.filename} cannot be read: {error.strerror}.")
            ) from None
        if len(files) > MOST_FILES or sum(one.size for one in files.values()) > MOST_BUNDLE_BYTES:
            raise TooLarge(
                f"The skill in {self.place_of('.')} has more than {MOST_FILES:,} files or "
                f"{MOST_BUNDLE_BYTES // MB} MB. Take out what it does not need."
            )
        return restored(Contents(files))

    @property
    def problem(self) -> Problem | None:
        """One that does not stop it from loading."""
        if fault := self.skill.fault:
            return Problem(file=str(self.file), line=fault.line, message=str(fault))
        if not (entry := self.skill.declared.entry_file):
            return None
        entry = entry.removeprefix("${SKILL_DIR}/")
        if any(os.path.isfile(self.folder / under / entry) for under in ("", "scripts")):  # noqa: PTH113
            return None
        return Problem(file=str(self.file), line=1, message=f"Its `entry`, {entry}, is not there.")


def _as_file(file: Path) -> SkillFile:
    status = file.stat()
    return SkillFile(status.st_size, file.read_bytes, bool(status.st_mode & 0o100))


def _files_of(folder: Path) -> dict[str, Path]:
    """A link that leads out of the folder is left behind: it could lead to anything."""
    real, files = folder.resolve(), {}
    for parent, folders, names in os.walk(real):
        folders[:] = [name for name in folders if name not in NEVER_PART]
        for file in (Path(parent, name) for name in names if name not in NEVER_PART):
            if file.is_file() and file.resolve().is_relative_to(real):
                files[well_formed(file.relative_to(real).as_posix())] = file
    return dict(sorted(files.items()))

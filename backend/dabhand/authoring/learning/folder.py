"""The folder that holds learned skills and context.md as plain files. All of this blocks.

In an attached folder it is hidden, and the drive can neither list nor write what is hidden there.
A checkout can hold links to anywhere, so none is followed.
"""

import errno
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dabhand.accounts.caller import FIRST_WORKSPACE
from dabhand.authoring.learning.context import CONTEXT, MOST_CONTEXT, as_contents
from dabhand.conversations.paths import clean_path
from dabhand.documents.drive.attached.setting import host_folders
from dabhand.errors import BadInput, NeedsOperator, TooLarge
from dabhand.settings import Settings
from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.discovery import Folder
from dabhand.skills.in_folder import InFolder
from dabhand.storage.rows import new_id
from dabhand.text import decode

_HOME = "home"
_MOST_CONTEXT_BYTES = MOST_CONTEXT * 8


@dataclass
class OnDisk:
    things: dict[str, Contents] = field(default_factory=dict)
    """Each skill by its name, and context.md by its own."""
    problems: dict[str, str] = field(default_factory=dict)
    """By the same names: why one cannot be read."""


class LearnedFolder:
    def __init__(self, top: Path, within: str) -> None:
        self._top, self._within = top, within
        self.path = top / within
        self._skills = Folder(self.path / "skills")

    def read(self) -> OnDisk:
        self._reach("skills")
        found, catalogue = OnDisk(), self._skills.catalogue()
        for problem in catalogue.problems:
            if (name := Path(problem.file).parent.name) not in catalogue.skills:
                found.problems[name] = str(problem)
        for name in (CONTEXT, *catalogue.skills):
            try:
                if contents := self._context() if name == CONTEXT else self._skill(name):
                    found.things[name] = contents
            except (OSError, BadInput) as error:
                found.problems[name] = f"{self.path / self._place_of(name)}: {why(error)}"
        return found

    def write(self, name: str, old: Contents | None, new: Contents | None) -> None:
        """Only the files that differ are touched, and nothing that is no part of a skill."""
        folder = "." if name == CONTEXT else self._place_of(name)
        before, after = (dict(one.files) if one else {} for one in (old, new))
        for path in before.keys() - after.keys():
            file = self._reach(f"{folder}/{clean_path(path)}")
            file.unlink(missing_ok=True)
            with suppress(OSError):
                for above in file.parents[: path.count("/") + (name != CONTEXT)]:
                    above.rmdir()
        for path, content in after.items():
            if path not in before or before[path].read() != content.read():
                _put(self._reach(f"{folder}/{clean_path(path)}"), content)

    def _context(self) -> Contents | None:
        if not (file := self._reach(CONTEXT)).is_file():
            return None
        if file.stat().st_size > _MOST_CONTEXT_BYTES:
            raise TooLarge(f"It may have {MOST_CONTEXT:,} characters. Shorten it.")
        return as_contents(decode(file.read_bytes()))

    def _skill(self, name: str) -> Contents:
        found = self._found(name)
        assert found
        self._reach(found.file.relative_to(self.path).as_posix())
        contents = found.contents()
        if any(path.startswith("../") for path in contents.files):
            raise BadInput("It has files outside its own folder. Import it instead.")
        return contents

    def _found(self, name: str) -> InFolder | None:
        found = self._skills.catalogue().skills.get(name)
        return found if isinstance(found, InFolder) else None

    def _place_of(self, name: str) -> str:
        if name == CONTEXT:
            return CONTEXT
        found = self._found(name)
        return found.folder.relative_to(self.path).as_posix() if found else f"skills/{name}"

    def _reach(self, path: str) -> Path:
        place = self._top.resolve(strict=True) / self._within / path
        if os.path.realpath(place) != str(place):
            raise OSError(errno.ELOOP, "A link is in the way, and links are not followed")
        return place


def folder_of(workspace: str, settings: Settings) -> LearnedFolder:
    attached = host_folders(settings.drive_folders, lambda _: False)
    writable = {one.name: one.location for one in attached if not one.read_only}
    chosen = settings.learned_in or next(iter(writable), _HOME)
    if chosen not in (_HOME, *writable):
        raise NeedsOperator(
            f"DABHAND_LEARNED_IN cannot be '{chosen}'. Make it {_HOME}, or the name of a folder "
            "that DABHAND_DRIVE_FOLDERS attaches with :rw."
        )
    if workspace == FIRST_WORKSPACE and chosen in writable:
        return LearnedFolder(writable[chosen], ".dabhand")
    return LearnedFolder(settings.home, f"workspaces/{workspace}")


def why(error: OSError | BadInput) -> str:
    return f"{error.strerror}." if isinstance(error, OSError) else str(error)


def _put(file: Path, content: SkillFile) -> None:
    """Nobody there ever sees half of it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".dabhand-{new_id()}")
    try:
        draft.touch(0o777 if content.executable else 0o666, exist_ok=False)
        draft.write_bytes(content.read())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)

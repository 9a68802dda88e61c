"""The skills that a host folder holds. No link is followed out of it, or to its hidden files."""

import os
import stat
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from dabhand.documents.drive.attached.disk import Disk
from dabhand.errors import BadInput
from dabhand.skills.contents import MOST_FILES, Contents, SkillFile
from dabhand.skills.exporting import restored
from dabhand.skills.front_matter import read_skill
from dabhand.skills.in_folder import NEVER_PART
from dabhand.skills.intake.archives.leftovers import is_leftover
from dabhand.skills.places import IN_ATTACHED
from dabhand.skills.skill import BrokenSkill, Problem, Skill
from dabhand.skills.survey import MOST_DEPTH, stamp_of

_MOST_FOLDERS = 20_000


@dataclass(frozen=True, eq=False)
class OnDisk:
    """The same object until one of its files changes."""

    skill: Skill
    contents: Contents


@dataclass(frozen=True)
class Sight:
    """By the path of each skill's folder, with the first of two namesakes first."""

    skills: dict[str, OnDisk] = field(default_factory=dict)
    broken: dict[str, Problem] = field(default_factory=dict)


class Reader:
    """It blocks, and is for one thread at a time."""

    def __init__(self, name: str, location: Path, home: Path) -> None:
        self._name, self._location = name, location
        self._disk = Disk(location, home)
        self._identity: tuple[int, int] | None = None
        self._known: dict[str, tuple[object, OnDisk | Problem]] = {}

    def look(self) -> Sight:
        """Raises `OSError` if the folder itself is not to be seen."""
        self._require_present()
        top, sight, known, seen = self._location.resolve(), Sight(), {}, set[Path]()
        found = (one for place in IN_ATTACHED for one in self._folders(top, place, seen))
        for path, folder in found:
            known[path] = _, outcome = self._outcome(top, path, folder)
            if isinstance(outcome, Problem):
                sight.broken[path] = outcome
            else:
                sight.skills[path] = outcome
        self._require_present()
        self._known = known
        return sight

    def _require_present(self) -> None:
        """A share that is not mounted leaves another, empty, folder in its place."""
        with self._disk.folder(self._name) as top:
            status = os.fstat(top)
            if (identity := (status.st_dev, status.st_ino)) != self._identity:
                with os.scandir(top) as entries:
                    if not next(entries, None):
                        raise OSError(0, "It is empty, as if it were not mounted")
        self._identity = identity

    def _folders(
        self, top: Path, path: str, seen: set[Path], depth: int = MOST_DEPTH
    ) -> Iterator[tuple[str, Path | Problem]]:
        """Each skill's path and where it really is. One that two paths lead to comes once."""
        folder = Path(os.path.realpath(top / path))
        if folder in seen or len(seen) > _MOST_FOLDERS:
            return
        seen.add(folder)
        if not self._may_enter(top, folder):
            message = "It is a link that leaves the attached folder, or leads to its hidden files."
            yield path, self._problem(path, f"{message} Put the skill itself here.")
            return
        try:
            with os.scandir(folder) as listing:
                entries = [one for one in listing if _is_kept(one.name)]
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            yield path, self._problem(path, f"It cannot be read: {error.strerror}.")
            return
        if any(one.name.lower() == "skill.md" for one in entries):
            yield path, folder
        elif depth:
            for name in sorted(one.name for one in entries if os.path.isdir(one)):  # noqa: PTH112
                if not name.startswith("."):
                    yield from self._folders(top, f"{path}/{name}", seen, depth - 1)

    def _may_enter(self, top: Path, folder: Path) -> bool:
        if top not in folder.parents:
            return False
        first, *rest = parts = folder.relative_to(top).parts
        is_ours = "/".join([first, *rest[:1]]) in IN_ATTACHED
        return not any(part.startswith(".") for part in (rest if is_ours else parts))

    def _outcome(
        self, top: Path, path: str, folder: Path | Problem
    ) -> tuple[object, OnDisk | Problem]:
        """With what must stay the same for it to hold."""
        if isinstance(folder, Problem):
            return None, folder
        stamps, file = None, f"{path}/SKILL.md"
        try:
            files = dict(islice(_files_of(folder), MOST_FILES + 1))
            each = {name: stamp_of(status) for name, (_, status) in files.items()}
            stamps = each if all(each.values()) else None
            if stamps and (earlier := self._known.get(path)) and earlier[0] == stamps:
                return earlier
            contents = Contents({name: self._file(top, *files[name]) for name in sorted(files)})
            if len(files) <= MOST_FILES and "skill.md" not in map(str.lower, files):
                raise BadInput("It is a link that leaves the skill's folder. Put the file here.")
            contents.require_within_limits()
            content = contents.files[contents.instructions_path].read()
            return stamps, OnDisk(read_skill(content, path.rpartition("/")[2]), restored(contents))
        except BrokenSkill as error:
            return stamps, self._problem(file, str(error), error.line)
        except BadInput as error:
            return stamps, self._problem(file, str(error))
        except OSError as error:
            return None, self._problem(file, f"Its files cannot be read: {error.strerror}.")

    def _file(self, top: Path, file: Path, status: os.stat_result) -> SkillFile:
        path = f"{self._name}/{file.relative_to(top).as_posix()}"
        is_runnable = bool(status.st_mode & 0o100)
        return SkillFile(status.st_size, partial(self._read, path, status.st_size), is_runnable)

    def _read(self, path: str, size: int) -> bytes:
        """Through the drive's own door, which refuses a link that has been put in since."""
        with self._disk.read(path) as file:
            return file.read(size) or b""

    def _problem(self, path: str, message: str, line: int = 1) -> Problem:
        return Problem(file=f"{self._name}/{path}", line=line, message=message)


def _files_of(folder: Path) -> Iterator[tuple[str, tuple[Path, os.stat_result]]]:
    """A link counts only if it leads to another of the skill's own files."""
    for parent, folders, names in os.walk(folder, onerror=_raise):
        folders[:] = filter(_is_kept, folders)
        for file in (Path(parent, name) for name in names if _is_kept(name)):
            real = Path(os.path.realpath(file)) if file.is_symlink() else file
            if real.is_relative_to(folder) and os.path.lexists(real):
                status = real.lstat()
                if stat.S_ISREG(status.st_mode):
                    yield file.relative_to(folder).as_posix(), (real, status)


def _is_kept(name: str) -> bool:
    is_editors = name.endswith(("~", ".swp", ".swx")) or name.startswith(".#")
    return name.isprintable() and not (name in NEVER_PART or is_leftover(name) or is_editors)


def _raise(error: OSError) -> None:
    raise error

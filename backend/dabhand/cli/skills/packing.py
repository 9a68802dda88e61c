"""A folder as a tar, so that the server reads it by the same rules as any archive."""

import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from dabhand.errors import TooLarge
from dabhand.skills.contents import MOST_FILES
from dabhand.skills.intake.limits import MOST_DEPTH, Budget, arriving

_NOT_AN_AUTHORS = {".git", ".hg", ".svn", "__pycache__", ".tox", ".mypy_cache", ".ruff_cache"}


@contextmanager
def packed(folder: Path, name: str) -> Iterator[IO[bytes]]:
    """A link stays a link, and a pipe is never opened."""
    entries, weight = Budget(0).entries, arriving()
    paths = []
    for path in _within(folder, MOST_DEPTH):  # First, so that too much is refused at once.
        entries.add()
        weight.add(path.lstat().st_size)
        paths.append(path)
    with TemporaryFile() as file:
        with tarfile.open(fileobj=file, mode="w", format=tarfile.GNU_FORMAT) as archive:
            for path in paths:
                archive.add(path, f"{name}/{path.relative_to(folder).as_posix()}", recursive=False)
        file.seek(0)
        yield file


def _within(folder: Path, depth: int) -> Iterator[Path]:
    if not depth:
        raise TooLarge(f"Its folders go more than {MOST_DEPTH} deep. Import only the skill's own.")
    for path in sorted(folder.iterdir()):
        if _is_left_out(path):
            continue
        yield path
        if path.is_dir() and not path.is_symlink():
            yield from _within(path, depth - 1)


def _is_left_out(path: Path) -> bool:
    if path.name == "node_modules":  # No skill could keep a large one.
        return path.is_symlink() or any(islice(path.rglob("*"), MOST_FILES, None))
    return path.name in _NOT_AN_AUTHORS or (path / "pyvenv.cfg").exists()

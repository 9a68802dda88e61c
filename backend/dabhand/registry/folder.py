"""The home's `tools` folder. A file is read again whenever it changes."""

from functools import lru_cache
from pathlib import Path

from dabhand.registry.addition import Addition
from dabhand.registry.endpoints.reading import endpoint_in
from dabhand.registry.faults import ToolFault
from dabhand.text import decode

MOST_BYTES = 500_000
ENDINGS = (".py", ".yaml", ".yml", ".json")
_PASSED_OVER = (".", "_", "~", "test_", "conftest.")


def additions_in(folder: Path) -> list[Addition]:
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return []
    files = (path for path in paths if path.suffix.lower() in ENDINGS)
    return [addition_at(file) for file in files if not file.name.startswith(_PASSED_OVER)]


def addition_at(path: Path) -> Addition:
    try:
        facts = path.stat()
        if facts.st_size > MOST_BYTES or not path.is_file():
            return _unread(path, ToolFault(message="It must be a file of at most 500 kB."))
        return _read(path, (facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns))
    except OSError as error:
        return _unread(path, ToolFault(message=f"It cannot be read: {error.strerror}."))


@lru_cache(maxsize=1024)
def _read(path: Path, _version: object) -> Addition:
    text = decode(path.read_bytes())
    if path.suffix.lower() == ".py":
        return Addition(path.stem, source=text, path=path)
    if isinstance(read := endpoint_in(text, path.stem), list):
        return _unread(path, *read)
    name, endpoint = read
    return Addition(name, endpoint=endpoint, path=path)


def _unread(path: Path, *faults: ToolFault) -> Addition:
    return Addition(path.stem, path=path, faults=faults)

"""A skill's files, where they must come over the channel because nothing can be mounted.

Their permissions stop a slip. Code could lift them, and would change only its own sandbox.
"""

import os
from contextlib import suppress
from pathlib import Path


def clear(folder: str) -> None:
    with suppress(PermissionError):  # Some engines give the top folder to root, open to all.
        Path(folder).chmod(0o755)
    for entry in Path(folder).iterdir():
        if entry.is_dir() and not entry.is_symlink():
            clear(str(entry))
            entry.rmdir()
        else:
            entry.unlink()


def put(path: str, content: bytes, executable: bool) -> None:
    """Add to the end of a file."""
    file = Path(path)
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("ab") as stream:
        stream.write(content)
    file.chmod(0o755 if executable else 0o644)


def lock(folder: str) -> None:
    for parent, _, names in os.walk(folder):
        for path in (Path(parent), *(Path(parent, name) for name in names)):
            with suppress(PermissionError):
                path.chmod(path.stat().st_mode & 0o555)

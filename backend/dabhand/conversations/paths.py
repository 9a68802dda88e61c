"""The names of files in a conversation and on the drive."""

import unicodedata
from collections.abc import Iterable

from dabhand.errors import BadInput, Conflict
from dabhand.wording import shortened

WORKING_FOLDER = "/conversation"
"""Where a sandbox sees the conversation's files."""
DRIVE = "drive"
"""The folder under which a conversation holds its copies of drive files."""


def clean_folder(path: str) -> str:
    """A relative path with one spelling. The empty path is the top folder."""
    path = unicodedata.normalize("NFC", path).replace("\\", "/")
    inside = f"{path}/".removeprefix(f"{WORKING_FOLDER}/")
    parts = [part for part in inside.split("/") if part not in ("", ".")]
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in path):
        raise BadInput(f"The name {shortened(path, 80)!r} holds a control character. Rename it.")
    if ".." in parts:
        raise BadInput(f"'{shortened(path, 80)}' leads outside its folder. Leave out the '..'.")
    if len(path.encode()) > 1024 or any(len(part.encode()) > 255 for part in parts):
        raise BadInput(f"The name '{shortened(path, 80)}' is too long. Shorten it.")
    return "/".join(parts)


def clean_path(path: str) -> str:
    if not (cleaned := clean_folder(path)):
        raise BadInput("A file needs a name.")
    return cleaned


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` itself or lies anywhere under it."""
    return not folder or path == folder or path.startswith(f"{folder}/")


def on_drive(path: str) -> str:
    """From the top of the drive, whether or not it was written with `drive/`."""
    path = clean_folder(path)
    return path.partition("/")[2] if is_within(path, DRIVE) else path


def is_within_any(path: str, folders: Iterable[str]) -> bool:
    return any(is_within(path, folder) for folder in folders)


def folders_above(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]


def require_one_tree(paths: Iterable[str]) -> None:
    """Refuse paths that could not all exist on a disk."""
    files = set(paths)
    if both := files & {folder for path in files for folder in folders_above(path)}:
        raise Conflict(f"'{min(both)}' would be both a file and a folder. Rename one of them.")

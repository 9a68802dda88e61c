"""Making an edit in a host folder, so that nobody there ever sees half of a file."""

import errno
import os
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from dabhand.documents.drive.attached.disk import Disk, names_in
from dabhand.documents.drive.attached.scan import version
from dabhand.documents.drive.contents import Edit
from dabhand.documents.drive.refusals import Unavailable
from dabhand.storage.blobs import Blob, Blobs
from dabhand.storage.rows import new_id

_LITTER = (".ds_store", "thumbs.db", "desktop.ini")
"""What Finder and Explorer make again by themselves."""


@contextmanager
def writing(disk: Disk, blobs: Blobs, edit: Edit) -> Iterator[None]:
    """New files are written out under hidden names before the block, and take their own after."""
    for folder in set(map(disk.nearest_folder, edit.paths)):
        _require_writable(disk, folder)
    for path in edit.removed.folders:
        _require_removable(disk, path, edit)
    before = {path: _version_of(disk, path) for path in edit.arriving}
    with ExitStack() as stack:
        drafts = {
            path: stack.enter_context(_draft(disk, blobs, path, blob))
            for path, blob in edit.written.items()
        }
        yield
        # Copying takes a while, and what a colleague has saved meanwhile is not in the bin.
        for path, seen in before.items():
            _require_as_seen(disk, path, seen)
        for old, new in edit.renamed.items():
            _rename(disk, old, new)
        for path, file in edit.removed.files.items():
            _remove_file(disk, path, file.blob)
        for path in sorted(edit.removed.folders, reverse=True):
            _remove_folder(disk, path)
        for path in edit.made:
            with disk.folder(path, make=True):
                pass
        for path, draft in drafts.items():
            _rename(disk, draft, path)


@contextmanager
def _draft(disk: Disk, blobs: Blobs, path: str, blob: Blob) -> Iterator[str]:
    draft = f"{disk.nearest_folder(path)}/.dabhand-{new_id()}"
    try:
        with disk.entry(draft) as (folder, name):
            made = os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666, dir_fd=folder)
        with os.fdopen(made, "wb") as file:
            if (old := disk.status(path)) and stat.S_ISREG(old.st_mode):
                _inherit(made, old)
            file.writelines(blobs.chunks(blob))
            file.flush()
            os.fsync(made)
        yield draft
    finally:
        with suppress(OSError), disk.entry(draft) as (folder, name):
            os.unlink(name, dir_fd=folder)


def _inherit(file: int, old: os.stat_result) -> None:
    """Whoever could open the old file can open the new, as far as this account may arrange it."""
    for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
        with suppress(OSError):
            os.fchown(file, owner, group)
    with suppress(OSError):
        os.fchmod(file, old.st_mode & 0o777)


def _rename(disk: Disk, old: str, new: str) -> None:
    with disk.entry(old) as (source, name), disk.entry(new, make_way=True) as (target, new_name):
        os.replace(name, new_name, src_dir_fd=source, dst_dir_fd=target)


def _require_writable(disk: Disk, path: str) -> None:
    """Asked first, so that an edit is not refused when half of it has been made."""
    with disk.folder(path) as folder:
        if not os.access(".", os.W_OK, dir_fd=folder):
            raise OSError(errno.EACCES, f"The host does not let Dabhand write in '{path}'")


def _require_removable(disk: Disk, path: str, edit: Edit) -> None:
    """What the drive does not list, the bin could not give back."""
    with disk.folder(path) as folder:
        names = names_in(folder)
    for name in names:
        inner = f"{path}/{unicodedata.normalize('NFC', name)}"
        if not (inner in edit.removed or inner in edit.renamed or name.lower() in _LITTER):
            raise OSError(
                errno.ENOTEMPTY,
                f"'{path}' holds {name!r}, a hidden file or link that the bin cannot keep",
            )


def _version_of(disk: Disk, path: str) -> Blob | None:
    status = disk.status(path)
    return version(path, status) if status and stat.S_ISREG(status.st_mode) else None


def _require_as_seen(disk: Disk, path: str, seen: Blob | None) -> None:
    if _version_of(disk, path) != seen:
        raise Unavailable(f"'{path}' has just been changed on the host, so it was left there.")


def _remove_file(disk: Disk, path: str, seen: Blob) -> None:
    _require_as_seen(disk, path, seen)
    with disk.entry(path) as (folder, name):
        os.unlink(name, dir_fd=folder)


def _remove_folder(disk: Disk, path: str) -> None:
    with disk.folder(path) as folder:
        for name in names_in(folder):
            if name.lower() in _LITTER:
                os.unlink(name, dir_fd=folder)
    with disk.entry(path) as (above, name):
        os.rmdir(name, dir_fd=above)

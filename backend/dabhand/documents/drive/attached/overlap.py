"""Whether an edit of an attached folder reaches some other place of the host."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from dabhand.documents.drive.contents import Edit


def reaching(edit: Edit, location: Path, places: Iterable[Path]) -> str | None:
    """The first of its paths that lies in one of these real places, or moves a folder above one."""
    insides = tuple(_insides(Path(os.path.realpath(location)), places))
    moved = {*edit.renamed, *edit.renamed.values()}
    for path in edit.paths:
        own = _spelled(path.split("/")[1:])
        if own.startswith(insides) or (path in moved and any(x.startswith(own) for x in insides)):
            return path
    return None


def _insides(top: Path, places: Iterable[Path]) -> Iterator[str]:
    """Each place's path from `top`, which is empty for one that holds all of it."""
    own, around = _identity(top), {_identity(one) for one in (top, *top.parents)} - {None}
    for place in places:
        if _identity(place) in around:
            yield ""
        for above in place.parents:
            if own and _identity(above) == own:
                yield _spelled(place.relative_to(above).parts)


def _identity(folder: Path) -> tuple[int, int] | None:
    """A mount can give one folder two paths."""
    try:
        status = folder.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _spelled(names: Iterable[str]) -> str:
    """As a Mac or a Windows share tells names apart."""
    return "".join(f"{unicodedata.normalize('NFC', one).casefold().rstrip('. ')}/" for one in names)

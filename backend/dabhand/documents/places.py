"""Telling which file or folder a name means."""

from collections.abc import Collection, Set

from dabhand.conversations.paths import DRIVE, clean_folder, folders_above
from dabhand.errors import NotFound, suggest

_MOST_COMPARED = 2000


def places_of(paths: Collection[str]) -> set[str]:
    """These paths, and every folder that they lie under."""
    return {"", *paths, *(folder for path in paths for folder in folders_above(path))}


def locate(name: str, places: Set[str], where: str) -> str:
    """A name may leave out `drive/`, and mistake its case."""
    place = clean_folder(name)
    for spelling in (place, f"{DRIVE}/{place}"):
        if spelling in places:
            return spelling
        if len(alike := [p for p in places if p.casefold() == spelling.casefold()]) == 1:
            return alike[0]
    nearest = sorted(places - {""}, key=lambda other: abs(len(other) - len(place)))
    raise NotFound(f"There is no '{place}' {where}. {suggest(place, nearest[:_MOST_COMPARED])}")

"""Working out the edit that a wish comes to, without making it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from posixpath import basename, splitext
from typing import Literal

from dabhand.conversations.paths import clean_path, folders_above, is_within
from dabhand.documents.drive.contents import Contents, Edit, Loss
from dabhand.documents.drive.refusals import Unfit
from dabhand.documents.drive.stores import Stores
from dabhand.errors import BadInput, Conflict
from dabhand.storage.blobs import Blob
from dabhand.wording import listed

IfTaken = Literal["refuse", "replace", "keep_both"]
Changes = Mapping[str, Blob | None]
"""By path. None stands for no file."""


class Planner:
    """Each method adds to `edit`, and gives the paths that things will have."""

    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self.edit = Edit()

    def is_folder(self, path: str) -> bool:
        return not path or path in self._stores.look([path]).folders

    def is_file(self, path: str) -> bool:
        return bool(path) and path in self._stores.look([path]).files

    def make_folder(self, path: str) -> str:
        held = self._stores.look([path])
        self._require_way(path, held)
        if path in held:
            raise Conflict(f"The drive already has '{path}'. Choose another name.")
        self.edit.made.add(path)
        return path

    def save(self, files: Mapping[str, Blob], if_taken: IfTaken) -> list[str]:
        held = self._stores.look(list(files))
        differing = [p for p, blob in files.items() if p in held and not self._has(held, p, blob)]
        if differing and if_taken == "refuse":
            raise Conflict(f"The drive already has a different {_names(differing)}.")
        places = {path: path for path in files}
        if if_taken == "keep_both":
            places |= {path: self._free(path, files[path], files.keys()) for path in differing}
            held |= self._stores.look([places[path] for path in differing])
        for path, blob in files.items():
            if not self._has(held, places[path], blob):
                self._clear(places[path], held)
                self.edit.written[places[path]] = blob
        return list(places.values())

    def change(self, files: Changes, as_last_seen: Changes) -> None:
        held = self._stores.look([*files, *as_last_seen])
        now = held.blobs
        if moved := [path for path, blob in as_last_seen.items() if now.get(path) != blob]:
            raise Conflict(f"Something else changed {_names(moved)} meanwhile. Try again.")
        written = {path: blob for path, blob in files.items() if blob}
        gone = {path for path, blob in files.items() if not blob and path in now}
        # Code may put a file in the place of a folder that it has emptied.
        emptied = [p for p in held.folders & written.keys() if set(_at(p, held).files) <= gone]
        self.delete([*emptied, *gone])
        self.save(written, "replace")

    def delete(self, places: Sequence[str]) -> None:
        held = self._stores.existing(places)
        for place in _outermost(places):
            self.edit.losses.append(Loss(place, "deleted", _at(place, held)))
        self.edit.removed |= held

    def move(self, moves: Mapping[str, str], if_taken: IfTaken) -> list[str]:
        """With "replace", a folder joins one of the same name, and only files are replaced."""
        moves = {old: moves[old] for old in _outermost(moves)}
        leaving, held = self._stores.existing(list(moves)), self._stores.look(list(moves.values()))
        _require_apart(moves)
        taken = [new for old, new in moves.items() if new in held and new != old]
        if taken and if_taken == "refuse":
            raise Conflict(f"That folder already has {_names(taken)}.")
        holding = {place for old in moves for place in (*folders_above(old), old)}
        for old, new in moves.items():
            if new == old:
                continue
            if new in taken and if_taken == "keep_both":
                new = moves[old] = self._free(new, None, moves.values(), old in leaving.folders)
            if is_within(new, old) or new in holding:
                raise BadInput(f"'{old}' cannot go inside itself, or replace what holds it.")
            self._move(old, new, _at(old, leaving), held)
        return list(moves.values())

    def restore(self, loss: Loss) -> str:
        """Beside whatever has its name now, and at the top if its folder takes no changes."""
        place = basename(loss.path) if self._stores.is_read_only(loss.path) else loss.path
        held = self._stores.look([place])
        if place in held:
            place = self._free(place, None, (), bool(loss.contents.folders))
        self._copy(loss.path, place, loss.contents, held)
        return place

    def _move(self, old: str, new: str, leaving: Contents, held: Contents) -> None:
        if self._stores.of(old) is not self._stores.of(new):
            self._copy(old, new, leaving, held)
            self.edit.removed |= leaving
        elif old in leaving.folders and new in held.folders:
            for path in leaving.paths:
                if path.rpartition("/")[0] == old:
                    self._move(path, new + path.removeprefix(old), _at(path, leaving), held)
            self.edit.removed |= Contents(folders=frozenset([old]))
        else:
            self._clear(new, held, for_folder=old in leaving.folders)
            for path in leaving.paths:
                clean_path(new + path.removeprefix(old))  # What is inside may grow too long.
            self.edit.renamed[old] = new

    def _copy(self, old: str, new: str, contents: Contents, held: Contents) -> None:
        for path in contents.paths:
            place = clean_path(new + path.removeprefix(old))
            self._clear(place, held, for_folder=path in contents.folders)
            if path in contents.folders:
                self.edit.made.add(place)
            else:
                self.edit.written[place] = contents.files[path].blob

    def _clear(self, path: str, held: Contents, for_folder: bool = False) -> None:
        """A file gives way to a file. Nothing else gives way."""
        self._require_way(path, held)
        if path in (held.files if for_folder else held.folders) and path not in self.edit.removed:
            raise _both(path)
        if path in held.files:
            self.edit.losses.append(Loss(path, "replaced", _at(path, held)))

    def _require_way(self, path: str, held: Contents) -> None:
        for folder in folders_above(path):
            if folder in held.files and folder not in self.edit.removed:
                raise _both(folder)

    def _free(
        self, path: str, blob: Blob | None, reserved: Collection[str], is_folder: bool = False
    ) -> str:
        """The first numbered name that is free, or that has this very file already."""

        def suits(name: str) -> bool:
            held = self._stores.look([name])
            return name not in held or bool(blob and self._has(held, name, blob))

        return next(n for n in _numbered(path, is_folder) if n not in reserved and suits(n))

    def _has(self, held: Contents, path: str, blob: Blob) -> bool:
        file = held.files.get(path)
        return bool(file and file.blob.size == blob.size and self._stores.kept(file.blob) == blob)


def _require_apart(moves: Mapping[str, str]) -> None:
    """Then the order in which they are made does not matter."""
    places = set(moves.values())
    if len(places) < len(moves):
        raise BadInput("Two of these have the same name. Move them one at a time.")
    places |= moves.keys()
    if any(places.intersection(folders_above(new)) - {old} for old, new in moves.items()):
        raise BadInput("One of these would go inside another. Move them one at a time.")


def _at(place: str, held: Contents) -> Contents:
    return Contents({place: held.files[place]}) if place in held.files else held.within([place])


def _outermost(places: Collection[str]) -> list[str]:
    given = set(places)
    return [place for place in dict.fromkeys(places) if given.isdisjoint(folders_above(place))]


def _numbered(path: str, is_folder: bool) -> Iterator[str]:
    stem, ending = (path, "") if is_folder else splitext(path)
    return (clean_path(f"{stem} ({number}){ending}") for number in count(2))


def _both(path: str) -> Unfit:
    return Unfit(f"'{path}' would be both a file and a folder. Rename one of them.")


def _names(paths: list[str]) -> str:
    return listed([basename(path) for path in paths])

"""A drive as one tree, though its attached folders each keep their own files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from dabhand.documents.drive.attached.folder import AttachedFolder
from dabhand.documents.drive.contents import Contents, Edit
from dabhand.documents.drive.refusals import ReadOnly, Unfit, shown_path
from dabhand.documents.drive.stored import Scratch, Stored
from dabhand.errors import NotFound
from dabhand.storage.blobs import Blob
from dabhand.wording import listed

Store = Stored | Scratch | AttachedFolder

_MOST_COPIED_BYTES = 2_000_000_000


class Stores:
    def __init__(self, stored: Stored | Scratch, attached: Mapping[str, AttachedFolder]) -> None:
        self._stored = stored
        self.attached = attached

    def of(self, path: str) -> Store:
        return self.attached.get(path.partition("/")[0], self._stored)

    def is_read_only(self, path: str) -> bool:
        return isinstance(store := self.of(path), AttachedFolder) and store.read_only

    def known(self) -> Contents:
        """Everything, quickly: an attached folder that is slow or missing is as last seen."""
        contents = self._stored.look([""])
        for folder in self.attached.values():
            contents |= folder.known
        return contents

    def look(self, places: Sequence[str]) -> Contents:
        """What is within these places, and on the way to them, at this very moment."""
        asked = defaultdict[Store, list[str]](list)
        for place in places:
            asked[self.of(place)].append(place)
        if "" in places:
            asked.update({folder: [name] for name, folder in self.attached.items()})
        contents = Contents()
        for store, own in asked.items():
            contents |= store.look(own)
        return contents

    def existing(self, places: Sequence[str]) -> Contents:
        held = self.look(places).within(places)
        if missing := [f"'{place}'" for place in places if place not in held]:
            raise NotFound(f"The drive has no {listed(missing)}. It may have been moved.")
        return held

    def kept(self, blob: Blob) -> Blob:
        """The same file in the blob store, where it outlasts changes to an attached folder."""
        for folder in self.attached.values():
            blob = folder.kept(blob)
        return blob

    def require_keepable(self, blobs: Iterable[Blob]) -> None:
        folders = self.attached.values()
        size = sum(blob.size for blob in blobs if any(one.holds(blob) for one in folders))
        if size > _MOST_COPIED_BYTES:
            raise Unfit(
                f"That would copy {size / 1e9:.1f} GB out of an attached folder, and the most at "
                f"once is {_MOST_COPIED_BYTES // 10**9} GB. Choose fewer files."
            )

    def require_writable(self, paths: Iterable[str]) -> None:
        for path in paths:
            if not isinstance(folder := self.of(path), AttachedFolder):
                continue
            if folder.read_only:
                raise ReadOnly(
                    f"The folder '{folder.name}' is read-only, so '{path}' cannot be changed. "
                    "Save your work in another folder."
                )
            shown_path(path)

    def require_possible(self, edit: Edit) -> None:
        if roots := self.attached.keys() & {*edit.renamed, *edit.removed.folders}:
            raise Unfit(
                f"The folder '{min(roots)}' is attached from the host, so it cannot be moved, "
                "renamed or deleted here. Whoever runs Dabhand can detach it."
            )
        self.require_writable(edit.paths)
        for folder in self.attached.values():
            folder.require_no_skill_in(self._part(edit, folder))
        lost = [blob for loss in edit.losses for blob in loss.contents.blobs.values()]
        self.require_keepable([*lost, *edit.written.values()])

    @contextmanager
    def editing(self, edit: Edit) -> Iterator[None]:
        """Every store makes ready before the block, and none changes unless the block ends well."""
        edit = replace(edit, written={path: self.kept(b) for path, b in edit.written.items()})
        receiving = set(map(self.of, edit.arriving))
        with ExitStack() as stack:
            # The last in ends first: a file that moves between stores arrives before it leaves.
            for store in sorted(set(map(self.of, edit.paths)), key=receiving.__contains__):
                stack.enter_context(store.editing(self._part(edit, store)))
            yield

    def _part(self, edit: Edit, store: Store) -> Edit:
        return edit.where(lambda path: self.of(path) is store)

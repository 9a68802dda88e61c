"""The source tables that are in memory. Each is loaded from its blob when it is wanted."""

import threading
from collections import OrderedDict
from collections.abc import Sequence

from dabhand.figures.ledger.figure import Figure
from dabhand.figures.ledger.source_tables.contents import Contents
from dabhand.figures.ledger.source_tables.loaded import Loaded
from dabhand.storage.blobs import Blob, Blobs
from dabhand_kit.formulas import BadFormula

MOST_CELLS = 3_000_000


class Shelf:
    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs
        self._loaded: OrderedDict[tuple[str, Blob], Loaded] = OrderedDict()
        self._lock = threading.Lock()

    def tables(self, figures: Sequence[Figure]) -> list[Loaded]:
        """Raises `BadFormula`."""
        found = [(f.source.file, f.table.contents) for f in figures if f.source and f.table]
        if not 0 < len(set(found)) == len(figures):
            raise BadFormula("This needs tables from figures.table, and each of them only once.")
        return [self.load(file, contents) for file, contents in found]

    def load(self, file: str, contents: Blob) -> Loaded:
        key = file, contents
        with self._lock:
            if key not in self._loaded:
                read = Contents.model_validate_json(self._blobs.read(contents))
                self._loaded[key] = Loaded(file, read)
                while len(self._loaded) > 1 and cells_in([*self._loaded.values()]) > MOST_CELLS:
                    self._loaded.popitem(last=False)
            self._loaded.move_to_end(key)
            return self._loaded[key]


def cells_in(tables: Sequence[Loaded]) -> int:
    return sum(len(table.contents.rows) * len(table.contents.columns) for table in tables)

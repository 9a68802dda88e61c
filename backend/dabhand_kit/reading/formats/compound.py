"""The container of Office's older files: a small file system of streams."""

import io

from olefile import OleFileIO

from dabhand_kit.reading.formats import refusals


class CompoundFile:
    def __init__(self, data: bytes) -> None:
        self._file = OleFileIO(io.BytesIO(data))
        self._paths: list[list[str]] = self._file.listdir(storages=True)

    def names(self, *folder: str) -> list[str]:
        return [path[-1] for path in self._paths if tuple(path[:-1]) == folder]

    def read(self, *path: str) -> bytes:
        """Nothing, if there is no such stream. olefile would give half of one that is cut short."""
        if not self._file.exists(list(path)):
            return b""
        content: bytes = self._file.openstream(list(path)).read()
        if len(content) < self._file.get_size(list(path)):
            raise refusals.damaged()
        return content

"""Taking in a person's file, up to the stated limit."""

from collections.abc import AsyncIterable

from starlette.requests import ClientDisconnect

from dabhand.errors import BadInput, TooLarge
from dabhand.storage.blobs import Blob, Blobs


class Uploads:
    def __init__(self, blobs: Blobs, most_mb: int) -> None:
        self._blobs = blobs
        self.most_mb = most_mb

    async def receive(self, path: str, content: AsyncIterable[bytes], stated_size: int) -> Blob:
        """Nothing is kept of a file that is too large, or that does not arrive whole."""
        self._require_size(path, stated_size)
        try:
            with self._blobs.draft() as draft:
                async for chunk in content:
                    self._require_size(path, draft.size + len(chunk))
                    draft.write(chunk)
        except ClientDisconnect:
            raise BadInput(f"The upload of '{path}' was cut off. Send it again.") from None
        return draft.blob

    def _require_size(self, path: str, size: int) -> None:
        if size > self.most_mb * 10**6:
            raise TooLarge(
                f"'{path}' is larger than {self.most_mb} MB, the most that one file may be. "
                "Split it, or save a smaller copy."
            )

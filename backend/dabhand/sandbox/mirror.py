"""Keeping a sandbox's working folder in step with the blob store. Only what differs travels."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import replace

from dabhand.conversations.paths import clean_path
from dabhand.errors import BadInput, TooLarge
from dabhand.sandbox.channel import Broken, Channel, Chunk, File
from dabhand.sandbox.jobs import Outcome
from dabhand.sandbox.protocol import MB, Limits
from dabhand.secrets.mask import Mask
from dabhand.storage.blobs import Blob, Blobs
from dabhand.wording import listed


class Mirror:
    def __init__(self, channel: Channel, limits: Limits, blobs: Blobs) -> None:
        self._channel = channel
        self._limits = limits
        self._blobs = blobs
        self._inside: dict[str, Blob] = {}
        self._begin_call()

    def require_room(self, files: Mapping[str, Blob]) -> None:
        pages = sum(-(-blob.size // 4096) for blob in files.values())
        if pages * 4096 >= self._limits.disk_bytes or len(files) > self._limits.files:
            raise TooLarge(
                f"This conversation's files do not fit in a sandbox, which holds "
                f"{self._limits.disk_bytes // MB} MB and {self._limits.files:,} files. "
                "Remove some, or start a new conversation."
            )

    async def fill(self, files: Mapping[str, Blob]) -> None:
        """Make the folder hold exactly these, for the next call."""
        for path in self._inside.keys() - files.keys():
            await self._channel.send({"op": "remove", "path": path})
        for path, blob in files.items():
            if self._inside.get(path) != blob:
                await self._put(path, blob)
        self._inside = dict(files)
        self._begin_call()

    async def _put(self, path: str, blob: Blob) -> None:
        """Read in a thread, since it may be on a network share that has stopped answering."""
        chunks, append = self._blobs.chunks(blob), False
        while (chunk := await asyncio.to_thread(next, chunks, None)) is not None:
            await self._channel.send({"op": "put", "path": path, "append": append}, chunk)
            append = True

    async def receive(self, file: File, mask: Mask, store: Blobs | None) -> None:
        """Masked, since the model's code can read it next."""
        self._room -= file.size
        if self._room < 0 or len(self._arrived) >= self._limits.files or file.path in self._arrived:
            raise Broken
        unread, held = file.size, b""
        with (store or self._blobs).draft() as draft:
            while unread:
                frame, chunk = await self._channel.receive()
                if not isinstance(frame, Chunk) or len(chunk) > unread:
                    raise Broken
                unread -= len(chunk)
                if (masked := mask.content(plain := held + chunk)) != plain:
                    self._masked.add(file.path)
                safe = max(len(masked) - mask.reach, 0) if unread else len(masked)
                draft.write(masked[:safe])
                held = masked[safe:]
        self._arrived[file.path] = draft.blob

    def with_changes(self, outcome: Outcome, gone: Iterable[str], mask: Mask) -> Outcome:
        removed = [path for path in gone if self._inside.pop(path, None)]
        written, masked, stderr = {}, [], outcome.stderr
        for path, blob in self._arrived.items():
            if self._inside.get(path) == blob:
                continue
            self._inside[path] = blob
            try:
                name = clean_path(mask.text(path))
            except BadInput as error:
                stderr += f"A file was not kept. {error}\n"
                continue
            written[name] = blob
            if path in self._masked:
                masked.append(name)
        if masked:
            stderr = f"A secret was replaced with asterisks in {listed(masked)}.\n{stderr}"
        return replace(outcome, stderr=stderr, written=written, removed=removed, masked=masked)

    def _begin_call(self) -> None:
        self._arrived: dict[str, Blob] = {}
        self._masked: set[str] = set()
        self._room = self._limits.disk_bytes

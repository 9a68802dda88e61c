"""A server that is a program on this machine.

The `mcp` package's own transport passes on some of the environment, reads lines of any length,
and leaves the program running if Dabhand is killed.
"""

import asyncio
import json
import socket
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import anyio
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream
from mcp.shared.message import SessionMessage
from mcp.types import jsonrpc_message_adapter

from dabhand.errors import DabhandError
from dabhand.mcp_servers.client.launch import Launch
from dabhand.mcp_servers.client.transport import (
    BREATH_SECONDS,
    MOST_MESSAGE_BYTES,
    TOO_LARGE,
    Transport,
)
from dabhand.secrets.mask import Mask

_WARDEN = Path(__file__).with_name("warden.py")
_KEPT_BYTES = 600
_SECONDS_TO_END = 2


class Stdio(Transport):
    seconds_to_connect = 120  # `npx` and `uvx` download the server first.

    def __init__(self, launch: Launch, mask: Mask) -> None:
        self._launch = launch
        self._mask = mask
        self._errors = b""

    def last_words(self) -> str:
        said = self._mask.content(self._errors)[-_KEPT_BYTES:].decode(errors="replace").strip()
        return f" Its last words were:\n{said}" if said else ""

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[Any]:
        deliver, incoming = anyio.create_memory_object_stream[SessionMessage]()
        outgoing, to_send = anyio.create_memory_object_stream[SessionMessage]()
        with deliver, incoming, outgoing, to_send:
            async with self._process() as process, anyio.create_task_group() as tasks:
                tasks.start_soon(self._read, process, deliver)
                tasks.start_soon(self._write, process, to_send)
                tasks.start_soon(self._keep_errors, process)
                yield incoming, outgoing
                tasks.cancel_scope.cancel()

    @asynccontextmanager
    async def _process(self) -> AsyncIterator[Process]:
        lifeline, theirs = socket.socketpair()
        with lifeline:
            with theirs:
                process = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-I", "-S", _WARDEN, str(theirs.fileno())),
                    stdin=PIPE,
                    stdout=PIPE,
                    stderr=PIPE,
                    env={},
                    cwd=self._launch.folder,
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,
                    limit=MOST_MESSAGE_BYTES,
                )
            try:
                order = json.dumps({"words": self._launch.words, "env": self._launch.env})
                lifeline.setblocking(False)
                await asyncio.get_running_loop().sock_sendall(lifeline, f"{order}\n".encode())
                yield process
            finally:
                lifeline.close()
                await _ended(process)

    async def _read(
        self, process: Process, deliver: MemoryObjectSendStream[SessionMessage]
    ) -> None:
        assert process.stdout
        try:
            while line := await process.stdout.readline():
                # Many servers print a greeting, or their log, between their messages.
                with suppress(ValueError, anyio.BrokenResourceError):
                    text = line.decode("utf-8-sig", errors="replace")
                    message = jsonrpc_message_adapter.validate_json(text, by_name=False)
                    await deliver.send(SessionMessage(message))
                await asyncio.sleep(BREATH_SECONDS)
        except ValueError:
            self.trouble = TOO_LARGE
        else:
            with anyio.move_on_after(_SECONDS_TO_END):
                await process.wait()
            status = "" if process.returncode is None else f" with status {process.returncode}"
            self.trouble = f"Its program ended{status}.{self.last_words()}"
        raise DabhandError(self.trouble)

    async def _write(
        self, process: Process, to_send: MemoryObjectReceiveStream[SessionMessage]
    ) -> None:
        assert process.stdin
        async for each in to_send:
            line = each.message.model_dump_json(by_alias=True, exclude_unset=True)
            if not process.stdin.is_closing():
                process.stdin.write(f"{line}\n".encode())
                with suppress(ConnectionError):  # The reader says why.
                    await process.stdin.drain()

    async def _keep_errors(self, process: Process) -> None:
        assert process.stderr
        while chunk := await process.stderr.read(1 << 16):
            self._errors = (self._errors + chunk)[-_KEPT_BYTES - self._mask.reach :]
            await asyncio.sleep(BREATH_SECONDS)


async def _ended(process: Process) -> None:
    """Its pipes are emptied, since asyncio does not close one that still holds something."""
    assert process.stdin and process.stdout and process.stderr
    process.stdin.close()
    with anyio.move_on_after(_SECONDS_TO_END, shield=True):
        for pipe in (process.stdout, process.stderr):
            while await pipe.read(1 << 20):
                pass
        await process.wait()

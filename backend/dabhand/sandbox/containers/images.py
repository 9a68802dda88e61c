"""Having an image: the one that is present, else a pulled one, else one that is built here."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from dabhand.sandbox.containers.engines import Engine
from dabhand.sandbox.containers.fetching import NotFetched, build, our_tag, pull
from dabhand.sandbox.containers.progress import Progress, Say
from dabhand.sandbox.protocol import OUR_IMAGES
from dabhand.settings import Settings

if TYPE_CHECKING:
    from docker import DockerClient

_RETRY_SECONDS = 20
"""How long a failure stands, so that each sandbox of a pool does not meet it afresh."""


class Images:
    def __init__(self, engine: Engine, settings: Settings, progress: Progress) -> None:
        self._engine = engine
        self._configured = settings.sandbox_image
        self._base = settings.sandbox_base_image
        self._progress = progress
        self._fetches: dict[str, _Fetch] = {}
        self.why_ours: str | None = None
        """Set once our image stands in for the operator's, as it does until the server stops."""

    async def usual(self) -> str:
        if self.why_ours is None:
            try:
                return await self.named(self._configured)
            except NotFetched as error:
                if self._configured in OUR_IMAGES:
                    raise
                self.why_ours = str(error)
        return await self.named("standard")

    async def named(self, name: str) -> str:
        """The tag of an image that the engine now has."""
        tag = our_tag(name, self._base) if name in OUR_IMAGES else name
        if not await self._engine.call(partial(_is_present, tag)):
            client = (await self._engine.connect()).client
            if tag not in self._fetches or self._fetches[tag].is_stale:
                work = (
                    partial(build, client, name, self._base)
                    if name in OUR_IMAGES
                    else partial(pull, client, name)
                )
                self._fetches[tag] = _Fetch(work, self._progress)
            await asyncio.wrap_future(self._fetches[tag].ending)
        return tag


class _Fetch:
    """One for all who want the image, in a thread that does not keep the server from stopping."""

    def __init__(self, work: Callable[[Say], None], progress: Progress) -> None:
        self.ending = Future[None]()
        self.ending.set_running_or_notify_cancel()  # So that no one waiter can cancel it.
        self._stands_until = 0.0
        threading.Thread(target=self._run, args=(work, progress), daemon=True).start()

    @property
    def is_stale(self) -> bool:
        return self.ending.done() and time.monotonic() > self._stands_until

    def _run(self, work: Callable[[Say], None], progress: Progress) -> None:
        try:
            with progress.line() as say:
                work(say)
        except Exception as error:
            self._stands_until = time.monotonic() + _RETRY_SECONDS
            self.ending.set_exception(error)
        else:
            self.ending.set_result(None)


def _is_present(tag: str, client: "DockerClient") -> bool:
    from docker.errors import NotFound

    try:
        return bool(client.images.get(tag))
    except NotFound:
        return False

"""Work that goes on side by side, and of which none outlives the rest."""

import asyncio
from collections.abc import Collection, Coroutine, Iterable
from contextlib import suppress
from typing import Any

from dabhand.tools.call import Stopped


async def together(works: Iterable[Coroutine[Any, Any, None]]) -> None:
    """The first to fail stops the others.

    A TaskGroup would lose a person's stop that came in the same moment as that failure.
    """
    tasks = [asyncio.create_task(work) for work in works]
    try:
        for ended in asyncio.as_completed(tasks):
            # After a restart, a call that was stopped may be met before the failure that did it.
            with suppress(Stopped):
                await ended
        for task in tasks:
            task.result()
    finally:
        await stop(tasks)


async def stop(tasks: Collection[asyncio.Task[None]]) -> None:
    """Each is cancelled once and seen out, so that it closes its records and its sandbox."""
    for task in tasks:
        task.cancel()
    own_stop = None
    while not all(task.done() for task in tasks):
        try:
            await asyncio.wait(tasks)
        except asyncio.CancelledError as error:
            own_stop = error
    await asyncio.gather(*tasks, return_exceptions=True)
    if own_stop:
        raise own_stop

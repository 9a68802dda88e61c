"""DBOS, which starts again any run that was cut off by a crash or a restart."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from dbos import DBOS, DBOSPortableJSONSerializer, SetWorkflowID

from dabhand.storage.database import connect, sqlite_url

# DBOS resumes only runs of its own version, so this changes only if the workflow's steps do.
_WORKFLOW_VERSION = "1"


class Durable:
    """One workflow of one step. The work keeps its own place, so it may safely start twice."""

    def __init__(self, file: Path, work: Callable[[str, str], Awaitable[None]]) -> None:
        self._engine = connect(sqlite_url(file))
        DBOS(
            config={
                "name": "dabhand",
                "application_version": _WORKFLOW_VERSION,
                "system_database_url": str(self._engine.url),
                "system_database_engine": self._engine,
                "serializer": DBOSPortableJSONSerializer(),
                "log_level": "ERROR",
                # Nothing listens, but closing waits out this sleep, and so would each command.
                "notification_listener_polling_interval_sec": 0.1,
            }
        )

        @DBOS.step(name="work")
        async def step(workspace: str, run: str) -> None:
            await work(workspace, run)

        # A run may wait for a person through any number of restarts.
        @DBOS.workflow(name="run", max_recovery_attempts=None)
        async def workflow(workspace: str, run: str) -> None:
            await step(workspace, run)

        self._workflow = workflow

    def launch(self) -> None:
        """Call this on the server's event loop, which then hosts the resumed runs too."""
        DBOS.launch()

    async def start(self, workspace: str, run: str) -> None:
        """Starting a run that DBOS already knows does nothing."""
        with SetWorkflowID(run):
            await DBOS.start_workflow_async(self._workflow, workspace, run)

    async def has_given_up(self, run: str) -> bool:
        found = await DBOS.get_workflow_status_async(run)
        return found is not None and found.status not in ("PENDING", "ENQUEUED")

    async def close(self) -> None:
        # DBOS shuts down the loop's default executor, so its own end cannot run there.
        loop = asyncio.get_running_loop()
        loop.set_default_executor(ThreadPoolExecutor())
        await asyncio.to_thread(DBOS.destroy, destroy_registry=True)
        self._engine.dispose()

"""Running jobs for a conversation, each author's in a sandbox of its own."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.paths import is_within_any, require_one_tree
from dabhand.errors import BadInput, Conflict
from dabhand.runs.context import RunContext
from dabhand.sandbox.addresses import Addresses
from dabhand.sandbox.allowance import Wish
from dabhand.sandbox.denials import Denials, round_the_proxy
from dabhand.sandbox.fleet import Fleet
from dabhand.sandbox.jobs import READERS, Access, Asker, Author, Denial, Job, Outcome
from dabhand.sandbox.lacks import with_lacks
from dabhand.sandbox.made import MadeFiles
from dabhand.sandbox.notices import with_notice
from dabhand.sandbox.protocol import KILLED, Bundle, Shape
from dabhand.sandbox.proxy import Proxy
from dabhand.sandbox.sandbox import Host, Sandbox, refuse
from dabhand.storage.blobs import Blob

FindBundle = Callable[[RunContext, str], Awaitable[Bundle]]
"""Gives the files of the skill with this name, in the version that the run uses."""
Service = Callable[[RunContext, Asker, dict[str, Any]], Awaitable[Any]]
"""Answers `dabhand_kit.host.ask`. Its arguments are untrusted."""


class Sandboxes:
    def __init__(
        self,
        fleet: Fleet,
        files: ConversationFiles,
        made: MadeFiles,
        denials: Denials,
        addresses: Addresses,
    ) -> None:
        self.allowance = fleet.allowance
        self._fleet = fleet
        self._files = files
        self._made = made
        self._denials = denials
        self._addresses = addresses
        self._services: dict[str, Service] = {}

    @property
    def has_images(self) -> bool:
        """Known once a sandbox has started."""
        return self._fleet.has_images

    def offer(self, name: str, service: Service) -> None:
        self._services[name] = service

    def expect(self, wish: Wish, image: str | None) -> None:
        with suppress(BadInput):  # The call will say so.
            if (shape := self.allowance.shape(wish, image)) != self.allowance.usual:
                self._fleet.expect(shape)

    async def run(self, run: RunContext, author: Author, job: Job) -> Outcome:
        """Run a job among the conversation's files, and keep what it does to them."""
        job = _dated(job, run)
        image = job.bundle.image if job.bundle else None
        has_layer = bool(job.layer and job.layer.archive)
        shape = self.allowance.shape(job.wish, image, has_layer=has_layer)
        proxy = Proxy(author, job.access, self._addresses, self.allowance.network_bytes)
        asker = Asker(author.key, author.skill, job=job)
        host = Host(partial(self._answer, run, asker), proxy.serve)
        owner = run.conversation, author
        async with self._fleet.hold(owner, shape, beside=run.is_parallel) as sandbox:
            files = await self._files_for(run, job)
            try:
                outcome = await sandbox.run(job, files, host)
            except asyncio.CancelledError:
                await self._denials.record(run, author, _denials_of(proxy, sandbox))
                raise
            if new := {*outcome.written.values()}.difference(files.values()):
                await self._made.note(run, [blob.sha256 for blob in new])
            outcome = await self._keep_changes(run, outcome)
        outcome = _with_traffic(outcome, proxy, sandbox)
        denials = _denials_of(proxy, sandbox) or round_the_proxy(outcome)
        outcome = with_lacks(outcome, job, self.has_images)
        return with_notice(await self.deny(run, author, outcome, denials), job, shape.limits)

    async def run_once(self, run: RunContext | None, author: Author, job: Job) -> Outcome:
        """Run a job in a sandbox that ends with it, or with the first connection that is denied.

        The code can ask the server for nothing. Its denials are not yet recorded, nor its files
        kept. With no run, it sees no files.
        """
        job, files = (_dated(job, run), await self._files_for(run, job)) if run else (job, {})
        shape = replace(self.allowance.usual, is_bare=True)
        proxy = Proxy(author, job.access, self._addresses, self.allowance.network_bytes)
        outcome = Outcome(KILLED, "", "")
        async with self._fleet.hold(object(), shape) as sandbox:
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(None) as end:
                        proxy.on_denial = lambda: None if end.expired() else end.reschedule(0)
                        outcome = await sandbox.run(job, files, Host(connect=proxy.serve))
            finally:
                sandbox.retire()
        outcome = replace(
            _with_traffic(outcome, proxy, sandbox), denied=_denials_of(proxy, sandbox)
        )
        return with_notice(outcome, job, shape.limits)

    async def keep(self, run: RunContext, outcome: Outcome) -> Outcome:
        """Make the changes to files that `run_once` has reported."""
        if outcome.written:
            await self._made.note(run, [blob.sha256 for blob in outcome.written.values()])
        return await self._keep_changes(run, outcome)

    async def deny(
        self, run: RunContext, author: Author, outcome: Outcome, denials: Sequence[Denial]
    ) -> Outcome:
        """Record these, and add them to the outcome."""
        if not denials:
            return outcome
        await self._denials.record(run, author, denials)
        noted = outcome.noting([f"Denied: {denial.message}" for denial in denials])
        return replace(noted, denied=[*outcome.denied, *denials])

    async def read(self, scope: str, job: Job, files: Mapping[str, Blob]) -> Outcome:
        """Run one of Dabhand's own readers on `files` alone."""
        async with self._fleet.hold((scope, READERS), self.allowance.usual) as sandbox:
            return await sandbox.run(job, files, Host())

    @contextmanager
    def apart(self, image: str | None) -> Iterator[Callable[[Job], Awaitable[Outcome]]]:
        """A sandbox for code that nobody has approved: no files and no hosts, and used once."""
        owner, shape = object(), self.allowance.shape(Wish(), image)

        async def run(job: Job) -> Outcome:
            proxy = Proxy(Author("trial"), Access(), self._addresses, self.allowance.network_bytes)
            async with self._fleet.hold(owner, shape) as sandbox:
                outcome = await sandbox.run(job, {}, Host(connect=proxy.serve, takes_files=False))
            return replace(outcome, denied=proxy.denied)

        try:
            yield run
        finally:
            self._fleet.let_go(owner, shape)

    async def once(self, shape: Shape, job: Job, host: Host) -> Outcome:
        """Run a job in an empty sandbox, which ends with it."""
        async with self._fleet.hold(object(), shape) as sandbox:
            try:
                return await sandbox.run(job, {}, host)
            finally:
                sandbox.retire()

    async def _files_for(self, run: RunContext, job: Job) -> dict[str, Blob]:
        own = await self._files.all(run.caller, run.conversation)
        seen = (file for file in own if is_within_any(file.path, job.access.own_files))
        files = {f.path: f.blob for f in seen if not is_within_any(f.path, job.access.folders)}
        if job.access.lent:
            files |= job.access.lent
            require_one_tree(files)
        return files

    async def _keep_changes(self, run: RunContext, outcome: Outcome) -> Outcome:
        if not (outcome.written or outcome.removed):
            return outcome
        try:
            await self._files.change(
                run.caller, run.conversation, "made", outcome.written, outcome.removed
            )
        except Conflict as error:
            undone = Outcome(outcome.exit_code or 1, outcome.stdout, outcome.stderr)
            return undone.noting([f"This call's changes to files were undone. {error}"])
        return outcome

    async def _answer(
        self, run: RunContext, asker: Asker, name: str, arguments: dict[str, Any]
    ) -> Any:
        return await self._services.get(name, refuse)(run, asker, arguments)


def _dated(job: Job, run: RunContext) -> Job:
    return replace(job, environment={**job.environment, "DABHAND_TODAY": run.today.isoformat()})


def _with_traffic(outcome: Outcome, proxy: Proxy, sandbox: Sandbox) -> Outcome:
    if proxy.traffic.sent or proxy.traffic.received:
        limit = "network" if proxy.is_spent and outcome.limit != "disk" else outcome.limit
        outcome = replace(outcome, network=proxy.traffic, limit=limit)
    return outcome.noting([sandbox.hide(failure) for failure in proxy.failures])


def _denials_of(proxy: Proxy, sandbox: Sandbox) -> list[Denial]:
    """A host's name can hold a secret."""
    return [
        Denial.model_validate({key: sandbox.hide(text) for key, text in denial})
        for denial in proxy.denied
    ]

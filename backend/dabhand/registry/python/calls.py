"""One call of a function: in a sandbox of its own, with what it has declared and no more."""

from dataclasses import dataclass, replace
from typing import Any

from dabhand.errors import DabhandError, Forbidden
from dabhand.registry.python import certificates
from dabhand.registry.python.permissions import Permissions
from dabhand.registry.python.replies import Reply, job_for, reply_in
from dabhand.registry.python.violations import violations
from dabhand.runs import tape
from dabhand.sandbox.jobs import Author, Outcome
from dabhand.sandbox.service import Sandboxes
from dabhand.skills.access import SkillAccess
from dabhand.skills.drive_changes import DriveChanges, Finished
from dabhand.tools.call import Call
from dabhand.wording import last_line

_MOST_SHOWN = 600


@dataclass(frozen=True)
class Order:
    author: Author
    source: str
    allowed: Permissions
    timeout: float | None
    arguments: dict[str, Any]


class Calls:
    def __init__(self, sandboxes: Sandboxes, access: SkillAccess, changes: DriveChanges) -> None:
        self._sandboxes = sandboxes
        self._access = access
        self._changes = changes

    async def make(self, call: Call, order: Order) -> tuple[Reply, Finished]:
        """Raises `Forbidden` for a violation. Nothing that the code wrote is kept yet."""
        ran = Finished.model_validate(call.kept) if call.kept else await self._run(call, order)
        outcome, author, reply = ran.outcome, order.author, reply_in(ran.outcome)
        if printed := outcome.stderr.strip():
            call.progress("printed", printed[-_MOST_SHOWN:], "done")
        denials = violations(author, order.allowed, outcome, reply.violation)
        if not denials and reply.faults:
            failed = Outcome(1, "", reply.faults[0].message)
            wanted = order.allowed.capabilities
            absent = await self._access.refused(call.run.caller, author, wanted, failed)
            denials = [denial for denial in absent if denial.capability == "secret"]
        if denials:
            await self._sandboxes.deny(call.run, author, outcome, denials)
            line = reply.violation and reply.violation.line
            where = f" on line {line}" if line else ""
            raise Forbidden(f"{author.tool} was stopped{where}. Denied: {denials[0].message}")
        return reply, ran

    async def keep(self, call: Call, by: str, allowed: Permissions, ran: Finished) -> None:
        outcome = ran.outcome if call.kept else await self._sandboxes.keep(call.run, ran.outcome)
        if not outcome.exit_code:
            outcome = await self._changes.save(call, by, allowed.capabilities.drive, ran)
        if outcome.exit_code:
            raise DabhandError(last_line(outcome.stderr) or "Its process ended badly.")

    async def _run(self, call: Call, order: Order) -> Finished:
        allowed, drive = order.allowed, order.allowed.capabilities.drive
        lent = await self._access.lend(call.run.caller, order.author, allowed.capabilities)
        access = replace(lent, own_files=allowed.read, tls_hosts=allowed.https)
        told = {
            "source": order.source,
            "name": order.author.tool,
            "arguments": order.arguments,
            "read": [*allowed.read, *drive.read],
            "write": [*allowed.write, *drive.write],
        }
        if allowed.reach_the_network:
            tape.reach_outside()
            await call.going_outside()
            told["certificates"] = await certificates.trusted()
        seconds = self._sandboxes.allowance.seconds(order.timeout, call.seconds)
        job = job_for("call", told, access, seconds)
        return Finished.of(await self._sandboxes.run_once(call.run, order.author, job), access)

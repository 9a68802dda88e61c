"""A person's leave for one version of a skill in a folder to have all that it asks for."""

from contextlib import suppress
from datetime import datetime
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import delete, select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import BadInput, Conflict, Forbidden, NotFound
from dabhand.runs.context import RunContext
from dabhand.sandbox.denials import Denials
from dabhand.sandbox.jobs import Author, Denial
from dabhand.secrets.named import NamedSecrets
from dabhand.skills.in_folder import InFolder
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill
from dabhand.skills.snapshot import Snapshot
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import NamedInWorkspace, Row, now

State = Literal["approved", "waiting", "changed"]


class ApprovalRow(NamedInWorkspace, Row):
    __tablename__ = "skill_approvals"

    name: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str]
    """Of all the skill's files, SKILL.md with its declaration among them."""
    user: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=now, onupdate=now)


class Approval(BaseModel):
    skill: str
    title: str
    folder: str
    digest: str
    asks: list[str]
    files: list[str]
    state: State
    missing_secrets: list[str]


class Approvals:
    def __init__(
        self, database: Database, skills: Skills, secrets: NamedSecrets, denials: Denials
    ) -> None:
        self._db = database
        self._skills = skills
        self._secrets = secrets
        self._denials = denials

    async def state(self, workspace: str, snapshot: Snapshot) -> State:
        if snapshot.grants:
            needs_one = snapshot.skill.declared.runtime_type in ("function", "mcp")
            return "waiting" if needs_one and not snapshot.grants.runtime else "approved"
        if not snapshot.skill.declared.asks:
            return "approved"
        approved = await self._approved_digest(workspace, snapshot.skill.name)
        if approved is None:
            return "waiting"
        return "approved" if approved == snapshot.bundle.digest else "changed"

    async def require(self, run: RunContext, snapshot: Snapshot) -> None:
        """Run without what it asks for, a script might take an empty folder for the truth."""
        if run.is_replay:  # It repeats only calls that got past here, and with less.
            return
        if (state := await self.state(run.caller.workspace, snapshot)) == "approved":
            return
        name = snapshot.skill.name
        message = (
            _ungranted(snapshot.skill) if snapshot.grants else _unapproved(snapshot.skill, state)
        )
        denial = Denial(capability="approval", target=name, message=message)
        await self._denials.record(run, Author(name, skill=name), [denial])
        raise Forbidden(message)

    async def all(self, caller: Caller) -> list[Approval]:
        caller.require(Grant.MANAGE_TOOLS)
        approvals = []
        for _, found in sorted((await self._skills.catalogue(caller)).skills.items()):
            # One that cannot be copied cannot run either, and says why when it is tried.
            with suppress(BadInput):
                if isinstance(found, InFolder) and found.skill.declared.asks:
                    approvals.append(await self._describe(caller, found))
        return approvals

    async def get(self, caller: Caller, name: str) -> Approval:
        caller.require(Grant.MANAGE_TOOLS)
        found = await self._skills.find(caller, name)
        if not isinstance(found, InFolder):
            raise BadInput(f"The skill {name} was imported, so it is approved in the Library.")
        if found.problem:
            raise BadInput(f"{found.problem} Mend that first.")
        return await self._describe(caller, found)

    async def approve(self, caller: Caller, name: str, digest: str) -> Approval:
        """`digest` is that of the version that the person was shown."""
        approval = await self.get(caller, name)
        if approval.digest != digest:
            raise Conflict(f"The skill {name} has just changed. Look at it again, then approve it.")
        await self._save(caller, approval)
        return approval.model_copy(update={"state": "approved"})

    @threaded
    def withdraw(self, caller: Caller, name: str) -> None:
        caller.require(Grant.MANAGE_TOOLS)
        with self._db.write(caller.workspace) as session:
            if not session.scalar(delete(ApprovalRow).filter_by(name=name).returning(ApprovalRow)):
                raise NotFound(f"No skill '{name}' has been approved.")

    async def _describe(self, caller: Caller, found: InFolder) -> Approval:
        snapshot = await self._skills.as_it_is(caller, found)
        declared, stored = snapshot.skill.declared, await self._secrets.names(caller)
        return Approval(
            skill=snapshot.skill.name,
            title=snapshot.skill.title,
            folder=found.place_of("."),
            digest=snapshot.bundle.digest,
            asks=declared.asks,
            files=list(snapshot.bundle.files),
            state=await self.state(caller.workspace, snapshot),
            missing_secrets=[name for name in declared.capabilities.secrets if name not in stored],
        )

    @threaded
    def _approved_digest(self, workspace: str, name: str) -> str | None:
        with self._db.read(workspace) as session:
            return session.scalar(select(ApprovalRow.digest).filter_by(name=name))

    @threaded
    def _save(self, caller: Caller, approval: Approval) -> None:
        row = ApprovalRow(
            workspace=caller.workspace,
            name=approval.skill,
            digest=approval.digest,
            user=caller.user,
        )
        with self._db.write(caller.workspace) as session:
            session.merge(row)


def _unapproved(skill: Skill, state: State) -> str:
    asks = "; ".join(ask[0].lower() + ask[1:] for ask in skill.declared.asks)
    why = "has changed since it was approved" if state == "changed" else "is not approved"
    return (
        f"The skill {skill.name} {why}, and it needs these capabilities: {asks}. "
        f"An admin can approve it under Tools, or with `dabhand skills approve {skill.name}`."
    )


def _ungranted(skill: Skill) -> str:
    return (
        f"The skill {skill.name} has no grant to call {skill.declared.entry}. "
        "An admin can give it one on the skill's page in the Library."
    )

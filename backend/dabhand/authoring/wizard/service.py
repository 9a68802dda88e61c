"""Keeping a draft, and saving it to the Library."""

import asyncio
from collections.abc import Mapping

from dabhand.accounts.caller import Caller, Grant
from dabhand.authoring.wizard.checking import Checker, in_words
from dabhand.authoring.wizard.planning import Plan, Planner
from dabhand.authoring.wizard.schemas import (
    WizardBuilt,
    WizardCheck,
    WizardDraftEntry,
    WizardEdit,
    WizardRemark,
)
from dabhand.authoring.wizard.store import Draft, DraftStore, Work
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.service import Conversations
from dabhand.errors import BadInput, Conflict
from dabhand.skills.contents import Contents
from dabhand.skills.inspection.report import Finding
from dabhand.skills.inspection.scanner import Scanner
from dabhand.skills.library.drafts import Drafts
from dabhand.skills.library.store import Versions
from dabhand.storage.blobs import Blob
from dabhand.wording import listed


class Wizard:
    def __init__(
        self,
        store: DraftStore,
        planner: Planner,
        checker: Checker,
        conversations: Conversations,
        files: ConversationFiles,
        library: Drafts,
        versions: Versions,
        scanner: Scanner,
    ) -> None:
        self._store = store
        self._planner = planner
        self._checker = checker
        self._conversations = conversations
        self._files = files
        self._library = library
        self._versions = versions
        self._scanner = scanner

    async def begin(self, caller: Caller, work: Work, files: Mapping[str, Blob] = {}) -> Draft:
        caller.require(Grant.WRITE_SKILLS)
        conversation = (await self._conversations.create(caller, aside=True)).id
        await self._files.change(caller, conversation, "upload", files)
        return await self._store.add(caller, conversation, work)

    async def unfinished(self, caller: Caller) -> list[WizardDraftEntry]:
        return [
            WizardDraftEntry(
                id=draft.id,
                title=draft.work.blueprint.title,
                skill=draft.work.saved_as,
                updated_at=draft.updated_at,
            )
            for draft in await self._store.all(caller)
            if await self._is_unfinished(caller, draft)
        ]

    async def open(self, caller: Caller, id: str) -> Draft:
        """With whatever has been done to its skill since."""
        draft = await self._store.get(caller, id)
        return await self._catch_up(caller, draft, await self._planner.plan(caller, draft))

    async def edit(self, caller: Caller, id: str, edit: WizardEdit) -> Draft:
        draft = await self._store.get(caller, id, edit.revision)
        work = draft.work.having(blueprint=edit.blueprint, step=edit.step)
        return await self._store.follow(caller, draft, work)

    async def discard(self, caller: Caller, id: str) -> None:
        """What it saved to the Library stays."""
        await self._conversations.delete(caller, (await self._store.get(caller, id)).id)

    async def check(self, caller: Caller, id: str) -> WizardCheck:
        plan = await self._planner.plan(caller, await self._store.get(caller, id))
        return await self._checker.advice(caller, plan)

    async def findings(self, caller: Caller, id: str) -> list[Finding]:
        """Until it can be built, only the files that it was given are scanned."""
        plan = await self._planner.plan(caller, await self._store.get(caller, id))
        built = (await self._checker.checked(caller, plan)).built
        contents = built.contents if built else Contents.of({"SKILL.md": b""}).changed(plan.given)
        contents.require_within_limits()
        reports = self._scanner.reports(caller.workspace, [contents])
        return [finding async for report in reports for finding in report.findings]

    async def build(
        self, caller: Caller, id: str, revision: int, replace_edits: bool
    ) -> WizardBuilt:
        draft = await self._store.get(caller, id, revision)
        plan = await self._planner.plan(caller, draft)
        checked = await self._checker.checked(caller, plan)
        if not checked.built:
            raise BadInput(" ".join(one.message for one in checked.problems))
        if checked.clashes and not replace_edits:
            raise Conflict(
                "Saving this would replace what has been changed outside the wizard: "
                f"{'; '.join(checked.clashes)}. Say whether to replace it."
            )
        last = plan.opened.edition if plan.opened and checked.name == draft.work.saved_as else None
        base = last.version.digest if last else None
        version = await self._library.save(
            caller,
            checked.built.contents,
            base=base,
            note="Saved from the wizard",
            name=checked.name,
        )
        draft = await self._settle(caller, draft.id, plan, version.name)
        if plan.is_retitled and not last and plan.opened and plan.opened.edition:
            await self._versions.remove(caller.workspace, plan.opened.edition.history.waiting)
        return WizardBuilt(
            draft=draft.shown(), skill=version.name, version=version.number, digest=version.digest
        )

    async def _settle(self, caller: Caller, id: str, saved: Plan, name: str) -> Draft:
        """The draft now builds on what it saved. Anything typed while that went on is kept."""
        draft = await self._store.get(caller, id)
        work = draft.work.having(origin=f"library:{name}", basis=saved.ours, notices=[])
        if name != saved.work.saved_as and not work.blueprint.name:
            work = work.having(named_after=saved.work.blueprint.title)
        plan = await self._planner.plan(caller, Draft(id, draft.revision, work, draft.updated_at))
        return await self._catch_up(caller, draft, plan)

    async def _catch_up(self, caller: Caller, draft: Draft, plan: Plan) -> Draft:
        if plan.old.is_blank:
            return draft
        gained, lost = await asyncio.to_thread(plan.file_changes)
        await self._files.change(caller, draft.id, "upload", gained, lost)
        work = plan.caught_up()
        if work.saved_as:
            work = work.having(notices=await asyncio.to_thread(_notices, plan))
        return await self._store.follow(caller, draft, work)

    async def _is_unfinished(self, caller: Caller, draft: Draft) -> bool:
        """One that was only looked at is not, nor is one whose every answer is published."""
        try:
            plan = await self._planner.plan(caller, draft)
        except BadInput:
            return True
        kept = plan.opened and plan.opened.edition
        is_all_that_is_left = bool(draft.work.saved_as and not plan.opened)
        return plan.has_changes or is_all_that_is_left or bool(kept and kept.history.waiting)


def _notices(plan: Plan) -> list[WizardRemark]:
    if not (edited := [in_words(part) for part in plan.old.edited()]):
        return []
    parts = listed([part[0].lower() + part[1:] for part in edited])
    message = f"Changes were made in the editor to {parts}. They do not show here, and are kept."
    return [WizardRemark(step="purpose", message=message)]

import sys
from typing import Annotated

from fastapi import APIRouter, Header, Request

from dabhand.accounts.caller import Caller
from dabhand.accounts.guard import SignedIn
from dabhand.authoring.wizard.drafting.service import Drafter
from dabhand.authoring.wizard.schemas import (
    AtRevision,
    InterviewAnswers,
    PatternEntry,
    WizardBuild,
    WizardBuilt,
    WizardCheck,
    WizardDraft,
    WizardDraftEntry,
    WizardEdit,
    WizardStart,
)
from dabhand.authoring.wizard.service import Wizard
from dabhand.authoring.wizard.starts.patterns import PATTERNS
from dabhand.authoring.wizard.starts.service import Starts
from dabhand.authoring.wizard.store import Draft, DraftStore, Work
from dabhand.skills.inspection.report import Finding


def _router() -> APIRouter:
    return APIRouter(prefix="/library/wizard", tags=["library"])


def starting_routes(starts: Starts) -> APIRouter:
    router = _router()

    @router.get("/patterns")
    async def list_patterns(caller: SignedIn) -> list[PatternEntry]:
        return PATTERNS

    @router.post("/drafts")
    async def start_draft(caller: SignedIn, start: WizardStart) -> WizardDraft:
        return (await starts.start(caller, start)).shown()

    # The service has the limit on uploads, and a refusal that names the file.
    @router.post("/procedures", max_body_size=sys.maxsize)
    async def start_from_procedure(
        caller: SignedIn,
        name: str,
        request: Request,
        content_length: Annotated[int, Header(include_in_schema=False)] = 0,
    ) -> WizardDraft:
        """The body is the file's bytes."""
        return (await starts.from_file(caller, name, request.stream(), content_length)).shown()

    return router


def draft_routes(wizard: Wizard) -> APIRouter:
    router = _router()

    @router.get("/drafts")
    async def list_drafts(caller: SignedIn) -> list[WizardDraftEntry]:
        return await wizard.unfinished(caller)

    @router.get("/drafts/{id}")
    async def open_draft(caller: SignedIn, id: str) -> WizardDraft:
        return (await wizard.open(caller, id)).shown()

    @router.put("/drafts/{id}")
    async def save_draft(caller: SignedIn, id: str, edit: WizardEdit) -> WizardDraft:
        return (await wizard.edit(caller, id, edit)).shown()

    @router.delete("/drafts/{id}", status_code=204)
    async def discard_draft(caller: SignedIn, id: str) -> None:
        await wizard.discard(caller, id)

    @router.get("/drafts/{id}/check")
    async def check_draft(caller: SignedIn, id: str) -> WizardCheck:
        return await wizard.check(caller, id)

    @router.get("/drafts/{id}/findings")
    async def scan_draft(caller: SignedIn, id: str) -> list[Finding]:
        return await wizard.findings(caller, id)

    @router.post("/drafts/{id}/build")
    async def build_draft(caller: SignedIn, id: str, build: WizardBuild) -> WizardBuilt:
        return await wizard.build(caller, id, build.revision, build.replace_edits)

    return router


def drafting_routes(store: DraftStore, drafter: Drafter) -> APIRouter:
    router = _router()

    async def kept(caller: Caller, request: Request, draft: Draft, work: Work) -> WizardDraft:
        """Someone who did not wait for the model has gone on from the draft as it was."""
        if not await request.is_disconnected():
            draft = await store.follow(caller, draft, work)
        return draft.shown()

    @router.post("/drafts/{id}/interview")
    async def interview(
        caller: SignedIn, id: str, said: InterviewAnswers, request: Request
    ) -> WizardDraft:
        draft = await store.get(caller, id, said.revision)
        return await kept(
            caller, request, draft, await drafter.interview(caller, draft, said.answers)
        )

    @router.post("/drafts/{id}/recipe")
    async def propose_recipe(
        caller: SignedIn, id: str, at: AtRevision, request: Request
    ) -> WizardDraft:
        draft = await store.get(caller, id, at.revision)
        return await kept(caller, request, draft, await drafter.report(caller, draft))

    return router

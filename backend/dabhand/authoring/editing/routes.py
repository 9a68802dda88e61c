import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field

from dabhand.accounts.guard import SignedIn
from dabhand.authoring.editing.checks import Fault
from dabhand.authoring.editing.details import FrontMatter, front_matter_of, with_front_matter
from dabhand.authoring.editing.permissions import Permissions
from dabhand.authoring.editing.service import Editor
from dabhand.authoring.editing.starting import StarterKind, first_workflow
from dabhand.authoring.editing.trying import Trying, WaysIn
from dabhand.conversations.download import saved_as
from dabhand.conversations.service import Conversations
from dabhand.errors import BadInput, NotFound, TooLarge
from dabhand.runs.routes import Started
from dabhand.skills.library.edits import MOST_EDIT_BYTES, Edits
from dabhand.skills.library.shelves import Opened, Shelves
from dabhand.skills.skill import BrokenSkill
from dabhand.text import Body
from dabhand.tools.direct import DirectCalls

_PREFIX = "/library/editing"
_MOST_CHARACTERS = 1_000_000


class Starting(Body):
    name: str = Field(max_length=200)
    runtime_type: StarterKind
    tool: str = ""
    """For `mcp`: the name of the tool to call, as it is in the catalogue."""


class Unsaved(Body):
    files: Edits


class Instructions(Body):
    text: str = Field(max_length=_MOST_CHARACTERS)
    form: FrontMatter = FrontMatter()
    """In a request, only the fields that are to change."""

    def rewritten(self) -> "Instructions":
        try:
            if len(text := with_front_matter(self.text, self.form)) > _MOST_CHARACTERS:
                raise TooLarge("SKILL.md would be over 1 MB. Put long text in a file of its own.")
            return Instructions(text=text, form=front_matter_of(text))
        except BrokenSkill as error:
            raise BadInput(f"SKILL.md, line {error.line}: {error}") from None


class TrialCall(Body):
    conversation: str
    tool: str
    arguments: dict[str, Any]


class Bench(BaseModel):
    """An unlisted conversation, to try tools in."""

    id: str


def editing_routes(shelves: Shelves, editor: Editor, trying: Trying) -> APIRouter:
    router = APIRouter(prefix=_PREFIX, tags=["library"])

    async def open_it(caller: SignedIn, key: str, version: int | None = None) -> Opened:
        return await shelves.open(caller, key, version)

    Skill = Annotated[Opened, Depends(open_it)]

    @router.post("/starters")
    async def start_skill(caller: SignedIn, body: Starting) -> str:
        return await editor.start(caller, body.name, body.runtime_type, body.tool)

    @router.get("/starters/workflow")
    def get_first_workflow(_: SignedIn, skill: str) -> str:
        """The text of a small `workflow.skill`, to add to the skill of that name."""
        return first_workflow(skill)

    @router.post("/front-matter")
    def change_front_matter(_: SignedIn, body: Instructions) -> Instructions:
        return body.rewritten()

    @router.post("/skills/{key}/faults", max_body_size=MOST_EDIT_BYTES)
    async def find_faults(caller: SignedIn, skill: Skill, body: Unsaved) -> list[Fault]:
        return await editor.faults(caller, skill, body.files)

    @router.post("/skills/{key}/syntax", max_body_size=MOST_EDIT_BYTES)
    async def check_syntax(caller: SignedIn, skill: Skill, body: Unsaved) -> list[Fault]:
        return await editor.syntax_faults(caller, skill, body.files)

    @router.get("/skills/{key}/bytes", response_class=Response)
    async def download_skill_file(skill: Skill, path: str) -> Response:
        if not (file := skill.contents.files.get(path)):
            raise NotFound(f"The skill has no file '{path}'.")
        content, headers = await asyncio.to_thread(file.read), saved_as(path.rpartition("/")[2])
        return Response(content, media_type="application/octet-stream", headers=headers)

    @router.get("/skills/{key}/ways-in")
    async def get_ways_in(caller: SignedIn, skill: Skill, conversation: str) -> WaysIn:
        return await trying.ways_in(caller, skill, conversation)

    return router


def catalogue_routes(
    permissions: Permissions, conversations: Conversations, direct: DirectCalls
) -> APIRouter:
    router = APIRouter(prefix=_PREFIX, tags=["library"])

    @router.get("/tools/{name}/permissions")
    async def get_tool_permissions(caller: SignedIn, name: str) -> list[str]:
        return await permissions.of(caller, name)

    @router.post("/benches")
    async def open_bench(caller: SignedIn) -> Bench:
        return Bench(id=(await conversations.for_a_trial(caller)).id)

    @router.post("/calls")
    async def try_tool(caller: SignedIn, body: TrialCall) -> Started:
        return Started(run=await direct.start(caller, body.conversation, body.tool, body.arguments))

    return router

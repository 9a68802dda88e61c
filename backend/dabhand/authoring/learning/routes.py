from pathlib import PurePosixPath

from fastapi import APIRouter, Response

from dabhand.accounts.guard import SignedIn
from dabhand.authoring.learning.schemas import Learning, Lesson
from dabhand.authoring.learning.service import LearningService
from dabhand.conversations.download import saved_as
from dabhand.text import Body


class Keeping(Body):
    digest: str


class ContextText(Body):
    text: str
    was: str
    """The text that the writer began from."""


def routes(learning: LearningService) -> APIRouter:
    router = APIRouter(prefix="/library/learning", tags=["library"])

    @router.get("")
    async def get_learning(caller: SignedIn) -> Learning:
        return await learning.overview(caller)

    @router.put("/context", status_code=204)
    async def write_context(caller: SignedIn, body: ContextText) -> None:
        await learning.write_context(caller, body.text, body.was)

    @router.get("/lessons/{id}")
    async def get_lesson(caller: SignedIn, id: str) -> Lesson:
        return await learning.lessons.get(caller, id)

    @router.get("/lessons/{id}/file", response_class=Response)
    async def get_lesson_file(caller: SignedIn, id: str, path: str) -> Response:
        content, name = await learning.lessons.file(caller, id, path), PurePosixPath(path).name
        return Response(content, media_type="application/octet-stream", headers=saved_as(name))

    @router.post("/lessons/{id}/keeping", status_code=204)
    async def keep_lesson(caller: SignedIn, id: str, body: Keeping) -> None:
        await learning.lessons.keep(caller, id, body.digest)

    @router.post("/lessons/{id}/dismissal", status_code=204)
    async def dismiss_lesson(caller: SignedIn, id: str) -> None:
        await learning.lessons.dismiss(caller, id)

    return router

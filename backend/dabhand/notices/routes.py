from fastapi import APIRouter
from pydantic import Field

from dabhand.accounts.guard import SignedIn
from dabhand.notices.inbox import Inbox, NoticeList
from dabhand.text import Body


class NoticesRead(Body):
    ids: list[str] | None = Field(None, max_length=1000)
    """All of them, if left out."""


def routes(inbox: Inbox) -> APIRouter:
    router = APIRouter(prefix="/notices", tags=["notices"])

    @router.get("")
    async def list_notices(caller: SignedIn) -> NoticeList:
        return await inbox.latest(caller)

    @router.post("/read")
    async def read_notices(caller: SignedIn, body: NoticesRead) -> NoticeList:
        await inbox.mark_read(caller, body.ids)
        return await inbox.latest(caller)

    return router

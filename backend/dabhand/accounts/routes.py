from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from dabhand.accounts.service import Accounts
from dabhand.errors import Forbidden
from dabhand.text import Body

_COOKIE_SECONDS = 180 * 24 * 3600


class SignIn(Body):
    token: str


def routes(accounts: Accounts) -> APIRouter:
    router = APIRouter(prefix="/auth", tags=["accounts"])

    def remember(response: Response, cookie: str) -> None:
        response.set_cookie(
            accounts.cookie_name, cookie, _COOKIE_SECONDS, httponly=True, samesite="strict"
        )

    @router.get("/link")
    async def follow_sign_in_link(code: str = "") -> RedirectResponse:
        """Open the page: signed in if the code is right, and asking for the token if not."""
        response = RedirectResponse("/", 303)
        if cookie := accounts.cookie_for(code):
            remember(response, cookie)
        return response

    @router.post("/sign-in", status_code=204)
    async def sign_in(body: SignIn, response: Response) -> None:
        if not (cookie := accounts.cookie_for(body.token.strip())):
            raise Forbidden("That is not this Dabhand's token. Use the link that it printed.")
        remember(response, cookie)

    return router

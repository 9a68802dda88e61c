"""Answers 401 before a request reaches any route, so that no route can forget to."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from dabhand.accounts.caller import Caller
from dabhand.accounts.service import Accounts

_SIGN_IN = "Sign in with the link that Dabhand printed when it started, or send its token."


class Guard:
    def __init__(self, app: ASGIApp, accounts: Accounts) -> None:
        self._app = app
        self._accounts = accounts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and _is_guarded(scope["path"]):
            request = Request(scope)
            request.state.caller = self._identify(request)
            if request.state.caller is None:
                refusal = JSONResponse({"error": _SIGN_IN}, 401, {"WWW-Authenticate": "Bearer"})
                return await refusal(scope, receive, send)
        return await self._app(scope, receive, send)

    def _identify(self, request: Request) -> Caller | None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self._accounts.by_token(token.strip())
        # SameSite does not stop a page on another port of this machine from using the cookie.
        if request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
            return None
        return self._accounts.by_cookie(request.cookies.get(self._accounts.cookie_name, ""))


def _is_guarded(path: str) -> bool:
    is_open = path == "/api/health" or path.startswith("/api/auth/")
    return (path == "/api" or path.startswith("/api/")) and not is_open


async def _caller(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


SignedIn = Annotated[Caller, Depends(_caller)]

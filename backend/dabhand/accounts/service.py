"""Telling who is calling, from a token, a sign-in link or a cookie."""

import hmac

from dabhand.accounts.caller import OWNER, Caller
from dabhand.errors import Forbidden


def sign_in_link(url: str, token: str) -> str:
    return f"{url}/api/auth/link?code={_derive(token, 'link')}"


class Accounts:
    def __init__(self, token: str, home_mark: str) -> None:
        self._token = token
        # Browsers share cookies between ports, so each home names its own.
        self.cookie_name = f"dabhand_{home_mark}"

    def by_token(self, token: str) -> Caller | None:
        return OWNER if _same(token, self._token) else None

    def by_cookie(self, cookie: str) -> Caller | None:
        return OWNER if _same(cookie, _derive(self._token, "cookie")) else None

    def cookie_for(self, code: str) -> str | None:
        """Trade a sign-in link's code, or the token itself, for a cookie."""
        if _same(code, _derive(self._token, "link")) or _same(code, self._token):
            return _derive(self._token, "cookie")
        return None

    def caller(self, user: str, workspace: str) -> Caller:
        """The grants that someone holds now, for a run that outlived their request."""
        if (user, workspace) != (OWNER.user, OWNER.workspace):
            raise Forbidden(f"'{user}' is not a member of this workspace.")
        return OWNER


def _derive(token: str, purpose: str) -> str:
    return hmac.new(token.encode(), purpose.encode(), "sha256").hexdigest()[:40]


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode())

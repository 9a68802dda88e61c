"""The doctor's checks of the tools that reach out. One that is off is no fault."""

import asyncio

from dabhand.errors import DabhandError
from dabhand.notices.sending import HOW_TO_SET_UP, Sender
from dabhand.operations.check import Check
from dabhand.web.feature import WebFeature
from dabhand.wording import listed


class Outside:
    def __init__(self, web: WebFeature, sender: Sender) -> None:
        self._web = web
        self._sender = sender

    async def checks(self) -> list[Check]:
        return [*await asyncio.gather(self._web_tools(), self._notices())]

    async def _web_tools(self) -> Check:
        searxng, hosts = self._web.searxng, self._web.hosts
        if hosts:
            where = ["any public host" if host == "*" else host for host in hosts]
            reading = f"content_extractor and http_get may read {listed(where, 20)}."
        elif searxng:
            reading = (
                "content_extractor may read the public pages that a search finds. "
                "http_get is off: set DABHAND_WEB_HOSTS."
            )
        else:
            reading = "content_extractor and http_get are off: set DABHAND_WEB_HOSTS."
        searching = "web_search is off: set DABHAND_SEARXNG_URL."
        try:
            if searxng:
                await searxng.search("weather")
                searching = f"web_search asks SearXNG at {searxng.host}, which answers."
        except DabhandError as error:
            return Check(name="web", state="failed", message=f"{error}\n{reading}")
        return Check(name="web", state="ok", message=f"{searching}\n{reading}")

    async def _notices(self) -> Check:
        sender, server = self._sender, self._sender.mail_server
        webhook = f"The webhook is off: set {HOW_TO_SET_UP['webhook']}."
        if "webhook" in sender.channels:
            webhook = "The webhook is set. It was not tried, since that would post a message."
        if "email" not in sender.channels:
            message = f"{webhook}\nEmail is off: set {HOW_TO_SET_UP['email']}."
            is_begun = server.host or sender.allowed_recipients
            return Check(name="notices", state="warning" if is_begun else "ok", message=message)
        try:
            await asyncio.to_thread(server.test)
        except DabhandError as error:
            return Check(name="notices", state="failed", message=f"{webhook}\n{error}")
        email = f"{server.name} takes email, which may go to {listed(sender.allowed_recipients)}."
        return Check(name="notices", state="ok", message=f"{webhook}\n{email}")

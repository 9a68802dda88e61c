"""The commands' side of the HTTP API."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import httpx

from dabhand.cli.owner import owning, reach_or_claim
from dabhand.cli.reply import NEEDS_REVIEW, Reply, WrongUsage
from dabhand.errors import BadInput, DabhandError, NeedsOperator
from dabhand.settings import load_settings
from dabhand.storage.home import Home


class Client:
    def __init__(self, http: httpx.Client, reply: Reply) -> None:
        self._http = http
        self._reply = reply

    def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        response = self._http.request(method, path, **options)
        if response.is_error:
            kind = WrongUsage if response.status_code == BadInput.http_status else DabhandError
            is_explained = response.headers.get("content-type") == "application/json"
            raise kind(response.json()["error"] if is_explained else response.reason_phrase)
        return response

    def get(self, path: str) -> Any:
        return self.request("GET", path).json()

    def post(self, path: str, **body: Any) -> Any:
        return self.request("POST", path, json=body).json()

    def new_conversation(self) -> str:
        """Its path in the API."""
        return f"/conversations/{self.post('/conversations')['id']}"

    def see_through(self, run: str) -> dict[str, Any]:
        """Show a run's steps until it ends, and take its outcome as the command's."""
        try:
            with self._http.stream("GET", f"/runs/{run}/events") as events:
                for line in events.iter_lines():
                    if line.startswith("data:"):
                        self._show(json.loads(line.removeprefix("data:")))
        except KeyboardInterrupt:
            self.post(f"/runs/{run}/stop")
        ended: dict[str, Any] = self.get(f"/runs/{run}")
        if ended["status"] == "review":
            self._reply.status = NEEDS_REVIEW
        elif ended["status"] != "done":
            self._reply.fail(ended["error"] or "The run was stopped.")
        return ended

    def _show(self, event: dict[str, Any]) -> None:
        if event["type"] == "TOOL_CALL_RESULT":
            mark = "✗" if event["metadata"]["failed"] else "✓"
            self._reply.step(f"{mark} {event['metadata']['title']}")


@contextmanager
def connected(reply: Reply) -> Iterator[Client]:
    settings = load_settings()
    home = Home(settings.home)
    with ExitStack() as stack:
        if (address := reach_or_claim(home, reply.step)) is None:
            address, _ = stack.enter_context(owning(settings, home, 0))
        http = httpx.Client(
            base_url=f"{address.url}/api",
            headers={"Authorization": f"Bearer {address.token}"},
            timeout=None,
            trust_env=False,
        )
        try:
            yield Client(stack.enter_context(http), reply)
        except httpx.TransportError:
            raise NeedsOperator(
                "The server stopped answering. A run carries on when it is started again."
            ) from None

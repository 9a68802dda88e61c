"""The commands' side of the HTTP API."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import httpx

from dabhand.cli.owner import owning, reach_or_claim
from dabhand.cli.reply import Reply, WrongUsage
from dabhand.errors import BadInput, Conflict, DabhandError, NeedsOperator
from dabhand.settings import load_settings
from dabhand.storage.home import Address, Home

_REFUSALS = {BadInput.http_status: WrongUsage, Conflict.http_status: Conflict}


class Client:
    def __init__(self, http: httpx.Client) -> None:
        self._http = http

    def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        response = self._http.request(method, path, **options)
        if response.is_error:
            kind = _REFUSALS.get(response.status_code, DabhandError)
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

    def events(self, run: str) -> Iterator[dict[str, Any]]:
        with self._http.stream("GET", f"/runs/{run}/events") as stream:
            # Not `iter_lines`, which also breaks at the separators that a text may hold.
            pending = b""
            for chunk in stream.iter_bytes():
                *lines, pending = (pending + chunk).split(b"\n")
                yield from (json.loads(line[5:]) for line in lines if line.startswith(b"data:"))

    def answer(self, run: str, question: str, answer: dict[str, Any]) -> None:
        self.request("POST", f"/runs/{run}/questions/{question}", json=answer)


@contextmanager
def connected(reply: Reply) -> Iterator[Client]:
    settings = load_settings()
    home = Home(settings.home)
    with ExitStack() as stack:
        if (address := reach_or_claim(home, reply.step)) is None:
            address, _ = stack.enter_context(owning(settings, home, 0))
        yield stack.enter_context(talking_to(address))


@contextmanager
def talking_to(address: Address) -> Iterator[Client]:
    headers = {"Authorization": f"Bearer {address.token}"}
    try:
        with httpx.Client(
            base_url=f"{address.url}/api", headers=headers, timeout=None, trust_env=False
        ) as http:
            yield Client(http)
    except httpx.TransportError:
        raise NeedsOperator(
            "The server stopped answering. A run carries on when it is started again."
        ) from None

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from tests.harness.mcp_server import add_server, serving
from tests.mcp_servers.unruly import answer


def app_of(respond):
    return Starlette(routes=[Route("/mcp", respond, methods=["POST"])])


def with_sessions():
    """A server of the handshake era, which knows only the sessions that it began."""
    session = uuid4().hex

    async def respond(request):
        if request.headers.get("mcp-session-id", session) != session:
            return Response(status_code=404)
        if "id" not in (message := await request.json()):
            return Response(status_code=202)
        return JSONResponse(answer(message), headers={"mcp-session-id": session})

    return app_of(respond)


def test_a_header_is_sent_and_masked_and_kept_only_for_the_same_address(server, chat, address):
    add_server(server, "desk", url=address, headers={"Authorization": "Bearer t0ken-abc-123"})
    add_server(server, "desk", url=address, headers={"Authorization": None, "X-Team": "sales"})
    assert chat.tool("desk__header", name="authorization")["text"] == "*" * 20
    assert chat.tool("desk__header", name="x-team")["text"] == "sales"
    assert chat.tool("desk__get-forecast", city="t0ken-abc-123")["data"]["city"] == "*" * 13
    moved = {"url": f"{address}2", "headers": {"Authorization": None}}
    assert (
        "Enter the value of Authorization" in server.http.put("/mcp-servers/desk", json=moved).text
    )


def test_a_slow_call_holds_up_no_other(server, chat, address):
    add_server(server, "desk", url=address)
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(chat.try_tool, "desk__wait", seconds=60)
        for _ in range(5):
            assert chat.tool("desk__add", a=1, b=1)["text"] == "2"
        assert not slow.done()
        server.ok("DELETE", "/mcp-servers/desk")
        assert "The MCP server 'desk' failed" in slow.result(10).text


def test_it_is_reached_again_after_a_restart_or_an_outage(server, chat):
    with serving(with_sessions()) as url:
        add_server(server, "desk", url=url)
    port = urlsplit(url).port
    with serving(with_sessions(), port):
        assert chat.tool("desk__echo")["text"] == "echo {}"
    assert "could not be reached" in chat.try_tool("desk__echo").json()["error"]
    with serving(with_sessions(), port):
        assert chat.tool("desk__echo")["text"] == "echo {}"


def test_a_redirect_to_another_server_is_not_followed(server, address):
    with serving(app_of(lambda _: RedirectResponse(address, 307))) as url:
        assert "redirects to another address" in add_server(server, "desk", url=url)["problem"]


@pytest.mark.parametrize(
    ("response", "told"),
    [
        (lambda: Response(status_code=401), "Check the key"),
        (lambda: HTMLResponse("<p>Welcome"), "No MCP server answers"),
        (lambda: JSONResponse("x" * 17_000_000), "more than 16 MB"),
        (lambda: JSONResponse({}, headers={"content-encoding": "gzip"}), "compressed"),
    ],
)
def test_an_address_that_does_not_work_says_why(server, response, told):
    with serving(app_of(lambda _: response())) as url:
        assert told in add_server(server, "desk", url=url)["problem"]
        assert told in server.post("/mcp-servers/desk/check")["problem"]


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        ({}, "either an address"),
        ({"url": "localhost/mcp"}, "must be written like"),
        ({"url": "http://me:hunter22@localhost/"}, "Put it in a header"),
        ({"url": "http://localhost/", "headers": {"Host": "b"}}, "cannot be the name"),
        ({"url": "http://localhost/", "headers": {"A": "hunter22\r\nB: c"}}, "cannot be sent"),
    ],
)
def test_a_faulty_entry_is_refused_without_repeating_a_secret(server, entry, told):
    refused = server.http.put("/mcp-servers/desk", json=entry)
    assert refused.status_code == 422 and told in refused.text and "hunter22" not in refused.text

import re

import httpx
import pytest

from tests.harness.dabhand import TOKEN


@pytest.fixture
def stranger(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def test_every_route_but_health_and_auth_answers_401_first(server, stranger):
    paths = server.get("/openapi.json")["paths"] | {
        "/api/openapi.json": ["get"],
        "/api/none": ["get"],
    }
    statuses = {
        (method, path): stranger.request(
            method,
            re.sub(r"\{\w+\}", "x", path),
            content=b"{",
            headers={"Authorization": "Bearer no"},
        ).status_code
        for path, methods in paths.items()
        for method in methods
    }
    open_routes = {path for (_, path), status in statuses.items() if status != 401}
    assert open_routes == {"/api/health", "/api/auth/link", "/api/auth/sign-in"}
    assert stranger.get("/api/health").json() == {"status": "ok", "indexing": False}


def test_the_printed_link_signs_in_and_does_not_hold_the_token(server, stranger):
    assert server.link.startswith("http://127.0.0.1:")
    assert TOKEN not in server.link
    stranger.get(server.link + "0")
    assert stranger.get("/api/skills").status_code == 401

    cookie = stranger.get(server.link).headers["set-cookie"].lower()
    assert "httponly" in cookie
    assert "samesite=strict" in cookie
    assert stranger.get("/api/skills").status_code == 200


def test_a_page_on_another_port_cannot_use_the_cookie(stranger):
    assert stranger.post("/api/auth/sign-in", json={"token": "wrong"}).status_code == 403
    stranger.post("/api/auth/sign-in", json={"token": TOKEN}).raise_for_status()
    for site, status in (("same-origin", 200), ("same-site", 401), ("cross-site", 401)):
        assert (
            stranger.post("/api/conversations", headers={"Sec-Fetch-Site": site}).status_code
            == status
        )

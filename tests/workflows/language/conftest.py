import pytest


@pytest.fixture
def check(server):
    return lambda source, **more: server.post("/workflows/check", source=source, **more)

import pytest

from tests.harness.mcp_server import forget_servers, serving


@pytest.fixture(scope="module")
def address():
    with serving() as url:
        yield url


@pytest.fixture
def server(server):
    yield server
    forget_servers(server)


@pytest.fixture
def agent(agent):
    yield agent
    forget_servers(agent)

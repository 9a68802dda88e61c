import pytest

from tests.harness.added import forget_tools


@pytest.fixture
def server(server):
    yield server
    forget_tools(server)


@pytest.fixture
def agent(agent):
    yield agent
    forget_tools(agent)

import pytest

from tests.harness.schedules import tidied


@pytest.fixture
def server(server):
    yield from tidied(server)

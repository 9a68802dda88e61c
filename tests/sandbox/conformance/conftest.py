"""Every test here runs on each back end that `--backends` names."""

import pytest

from tests.harness.backends import settings_for
from tests.harness.dabhand import LISTED, Server


def pytest_generate_tests(metafunc):
    names = metafunc.config.getoption("backends").split(",")
    metafunc.parametrize("backend", names, indirect=True, scope="session")


@pytest.fixture(scope="session", autouse=True)
def backend(request):
    return request.param


@pytest.fixture(scope="session")
def on_backend(request, backend):
    """The settings of a server that uses it."""
    return settings_for(backend, request)


@pytest.fixture(scope="session")
def _backend_server(request, backend, on_backend, tmp_path_factory):
    if backend == "bubblewrap":
        return request.getfixturevalue("_lasting_plain_server")
    server = Server(
        tmp_path_factory.mktemp(backend) / "home",
        private_hosts=LISTED,
        sandbox_pool=2,
        **on_backend,
    )
    request.addfinalizer(server.stop)
    assert server.get("/status")["sandbox"]["problem"] is None
    return server


@pytest.fixture
def server(_backend_server):
    yield from _backend_server.lent()


@pytest.fixture(scope="session")
def shared(_backend_server):
    """One conversation for the tests that leave nothing behind, which saves a sandbox each."""
    return _backend_server.conversation()

import shutil

import pytest

from tests.harness.dabhand import Server
from tests.harness.model import ScriptedModel


@pytest.fixture(scope="session")
def _model():
    model = ScriptedModel()
    yield model
    model.close()


@pytest.fixture(scope="session")
def _plain_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("plain") / "home")
    yield server
    server.stop()


@pytest.fixture(scope="session")
def _agent_server(tmp_path_factory, _model):
    server = Server(tmp_path_factory.mktemp("agent") / "home", **_model.settings)
    yield server
    server.stop()


def _lent(server):
    """A shared server. The test's skills go when it ends, and it must have logged no crash."""
    logged = server.log.stat().st_size
    yield server
    shutil.rmtree(server.skills, ignore_errors=True)
    assert b"Traceback" not in (news := server.log.read_bytes()[logged:]), news.decode()


@pytest.fixture
def model(_model):
    _model.reset()
    return _model


@pytest.fixture
def server(_plain_server):
    """With no model."""
    yield from _lent(_plain_server)


@pytest.fixture
def agent(_agent_server, model):
    """With the scripted model."""
    yield from _lent(_agent_server)


@pytest.fixture
def chat(server):
    return server.conversation()


@pytest.fixture
def start_server(tmp_path):
    """Starts a server of the test's own. A second one takes over the first one's home."""
    started = []

    def start(**settings):
        started.append(Server(tmp_path / "home", **settings))
        return started[-1]

    yield start
    for server in started:
        server.stop()

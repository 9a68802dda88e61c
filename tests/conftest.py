import gc
import threading
from pathlib import Path

import pytest

from tests.harness import engines
from tests.harness.dabhand import LISTED, Server
from tests.harness.drive import Drive
from tests.harness.model import ScriptedModel

_TESTS = Path(__file__).parent
_LONGEST_FIRST = ["test_wheel.py", "browser", "authoring", "skills", "library", "figures", "cli"]
_LONGEST_FIRST += ["models", "sandbox", "agent", "runs", "documents", "search"]
"""So that no worker is left with a long file when the others have finished."""

# At the usual 700, a third of the time to collect goes on looking for garbage among modules.
gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption(
        "--backends",
        default="bubblewrap",
        help="Those that the conformance suite runs on. Any other also brings in tests/containers.",
    )


def pytest_ignore_collect(collection_path, config):
    is_for_containers = collection_path == _TESTS / "containers"
    return (is_for_containers and config.getoption("backends") == "bubblewrap") or None


def pytest_collection_modifyitems(items):
    first = [_TESTS / name for name in _LONGEST_FIRST]

    def place(item):
        return next(
            (n for n, path in enumerate(first) if item.path.is_relative_to(path)), len(first)
        )

    items.sort(key=place)
    gc.freeze()


@pytest.fixture(scope="session")
def docker_engine():
    engine = engines.Docker()
    yield engine
    engine.stop()


@pytest.fixture(scope="session")
def podman_engine():
    engine = engines.Podman()
    yield engine
    engine.stop()


@pytest.fixture(scope="session")
def _model():
    model = ScriptedModel()
    yield model
    model.close()


@pytest.fixture(scope="session")
def _lasting_plain_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("plain") / "home", private_hosts=LISTED)
    yield server
    server.stop()


@pytest.fixture(scope="session")
def _lasting_agent_server(tmp_path_factory, _model):
    server = Server(tmp_path_factory.mktemp("agent") / "home", **_model.settings)
    yield server
    server.stop()


def _emptied(server):
    """Each file finds no drive files and no secrets, whichever files its worker ran before."""
    Drive(server).empty()
    for name in server.get("/secrets"):
        server.ok("DELETE", f"/secrets/{name}")
    return server


@pytest.fixture(scope="module")
def _plain_server(_lasting_plain_server):
    return _emptied(_lasting_plain_server)


@pytest.fixture(scope="module")
def _agent_server(_lasting_agent_server):
    return _emptied(_lasting_agent_server)


@pytest.fixture
def model(_model):
    _model.reset()
    return _model


@pytest.fixture
def server(_plain_server):
    """With no model."""
    yield from _plain_server.lent()


@pytest.fixture
def agent(_agent_server, model):
    """With the scripted model."""
    yield from _agent_server.lent()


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


@pytest.fixture
def hold():
    """A model's script waits on this."""
    released = threading.Event()
    yield released
    released.set()

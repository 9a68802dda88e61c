import hashlib
import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.backends import children_of, engine_for, is_alive, settings_for
from tests.harness.dabhand import Server, command, eventually
from tests.harness.engines import Docker
from tests.harness.images import SANDBOX

EACH = pytest.mark.parametrize("backend", ["docker", "gvisor", "podman"])


def state(server):
    return server.get("/status")["sandbox"]


def sandboxes_in(engine):
    found = engine.client.api.containers(all=True, filters={"label": "dabhand.home"})
    return {container["Id"] for container in found}


@EACH
def test_a_container_is_locked_down_and_goes_when_the_server_stops(start_server, backend, request):
    engine = engine_for(backend, request)
    before = sandboxes_in(engine)
    server = start_server(**settings_for(backend, request), sandbox_pool=1, sandbox_cpus=0.5)
    assert state(server)["backend"] == backend

    (id,) = sandboxes_in(engine) - before
    found = engine.client.api.inspect_container(id)
    host = found["HostConfig"]
    assert (found["Config"]["User"], host["ReadonlyRootfs"]) == ("65532:65532", True)
    assert (host["NetworkMode"], host["Privileged"], found["Mounts"]) == ("none", False, [])
    assert (host["Memory"], host["NanoCpus"]) == (1152 * 2**20, 500_000_000)
    assert (host["Runtime"] == "runsc") == (backend == "gvisor")
    assert host["LogConfig"]["Type"] == "none"
    can_list = server.conversation().shell("ls -l /etc/passwd")["exit_code"] == 0
    assert ["runsc" in said for said in state(server)["caveats"]] == ([] if can_list else [True])
    server.stop()
    assert not sandboxes_in(engine) - before


@EACH
def test_what_a_killed_server_left_is_removed_and_nothing_else(
    start_server, backend, request, tmp_path
):
    engine, settings = engine_for(backend, request), settings_for(backend, request)
    before = sandboxes_in(engine)
    server = start_server(**settings, sandbox_pool=0)
    server.conversation().python("1")
    (left,) = sandboxes_in(engine) - before
    # Paused, it cannot notice that the server has gone.
    engine.client.api.pause(left)
    server.kill()

    # A copy of a home is another home.
    shutil.copytree(server.home, tmp_path / "copy")
    other = Server(tmp_path / "copy", **settings, sandbox_pool=1)
    request.addfinalizer(other.stop)
    state(other)
    (others,) = sandboxes_in(engine) - before - {left}
    assert left in sandboxes_in(engine)

    start_server(extra=engine.environment, sandbox="bubblewrap", sandbox_pool=0)
    eventually(lambda: sandboxes_in(engine) - before == {others})


@EACH
def test_running_code_ends_as_soon_as_the_server_is_killed(start_server, backend, request):
    engine = engine_for(backend, request)
    before = sandboxes_in(engine)
    server = start_server(**settings_for(backend, request), sandbox_pool=0)
    (chat := server.conversation()).python("1")
    (id,) = sandboxes_in(engine) - before
    with ThreadPoolExecutor() as threads:
        threads.submit(chat.shell, "touch /tmp/began; sleep 600", timeout=600)
        began = engine.client.containers.get(id)
        eventually(lambda: began.exec_run(["test", "-e", "/tmp/began"]).exit_code == 0)
        server.kill()
    eventually(lambda: not engine.client.api.inspect_container(id)["State"]["Running"])
    engine.client.api.remove_container(id)


def test_auto_takes_the_strongest_and_says_why_it_passed_over_others(
    docker_engine, podman_engine, tmp_path
):
    def doctor(extra):
        settings = {"sandbox": "auto", "sandbox_image": SANDBOX, "sandbox_pool": 1}
        _, reply = command(tmp_path / "home", "doctor", extra=extra, **settings)
        return next(check for check in reply["checks"] if check["name"] == "sandbox")["message"]

    assert doctor(docker_engine.environment | podman_engine.environment).splitlines()[:2] == [
        f"gvisor runs code, in {SANDBOX}.",
        "1 of 1 are warm, and 0 of 8 in use.",
    ]
    said = doctor({"DOCKER_HOST": podman_engine.url, "CONTAINER_HOST": None})
    assert said.startswith("podman runs code")
    assert f"Passed over gvisor: The engine at {podman_engine.url} is Podman" in said


class BareDocker(Docker):
    """Its gVisor is broken."""

    def _write(self, name, text):
        return super()._write(name, text.replace(shutil.which("runsc"), shutil.which("false")))


@pytest.mark.timeout(400)
def test_a_back_end_that_fails_never_gives_way_to_a_weaker_one(start_server, request):
    engine = BareDocker()
    try:
        settings = {"extra": engine.environment, "sandbox_image": SANDBOX, "sandbox_pool": 1}
        named = start_server(**settings, sandbox="gvisor")
        refused = named.conversation().try_tool("run_python", code="1")
        assert (refused.status_code, "asks for gvisor" in refused.text) == (503, True)
        named.stop()

        server = start_server(**settings, sandbox="auto")
        assert [one["backend"] for one in state(server)["passed_over"]] == ["gvisor"]
        assert state(server)["backend"] == "docker"
    finally:
        engine.stop()
    refused = server.conversation().try_tool("run_python", code="1")
    assert (refused.status_code, "Docker does not answer" in refused.text) == (503, True)
    assert "Docker does not answer" in state(server)["problem"]


def test_docker_is_found_by_its_current_context(start_server, docker_engine, tmp_path):
    # As `docker context create` and `docker context use` leave it.
    config = tmp_path / "docker"
    meta = config / "contexts/meta" / hashlib.sha256(b"colima").hexdigest()
    meta.mkdir(parents=True)
    ends = {"docker": {"Host": docker_engine.url, "SkipTLSVerify": False}}
    (meta / "meta.json").write_text(
        json.dumps({"Name": "colima", "Metadata": {}, "Endpoints": ends})
    )
    (config / "config.json").write_text('{"currentContext": "colima"}')

    def problem(**extra):
        extra = {"DOCKER_CONFIG": str(config), "DOCKER_HOST": None, **extra}
        server = start_server(sandbox="docker", sandbox_image=SANDBOX, sandbox_pool=1, extra=extra)
        found = state(server)["problem"]
        server.stop()
        return found

    assert problem() is None
    assert "no context 'gone'" in problem(DOCKER_CONTEXT="gone")
    assert f"{tmp_path}/first.sock" in problem(DOCKER_HOST=f"unix://{tmp_path}/first.sock")


def test_podman_needs_no_socket_and_its_service_ends_with_the_server(start_server, podman_engine):
    extra = podman_engine.environment | {"CONTAINER_HOST": None}
    settings = {"sandbox": "podman", "sandbox_image": SANDBOX, "sandbox_pool": 0, "extra": extra}
    server = start_server(**settings)
    assert server.conversation().shell("echo $container")["stdout"] == "podman\n"
    started = children_of(server.process.pid)
    assert started
    server.kill()
    eventually(lambda: not any(map(is_alive, started)))
    again = start_server(**settings)
    state(again)
    again.stop()

from contextlib import ExitStack

import pytest

from tests.harness.backends import engine_for
from tests.harness.dabhand import eventually, skill_md
from tests.harness.images import BASE, SANDBOX, base_archive, build
from tests.harness.registry import registry

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def hub(docker_engine):
    with ExitStack() as stack:
        with docker_engine.as_its_host():
            found = stack.enter_context(registry(base_archive()))
        yield found


@pytest.fixture
def on_docker(start_server, docker_engine):
    usual = {"sandbox": "docker", "sandbox_pool": 1, "extra": docker_engine.environment}
    return lambda **settings: start_server(**usual | settings)


def state(server):
    return server.get("/status")["sandbox"]


@pytest.mark.parametrize("backend", ["docker", "podman"])
def test_with_no_image_ours_is_built_once_with_progress(start_server, backend, request, tmp_path):
    engine = engine_for(backend, request)
    # The engine has every step on BASE itself in its cache.
    (tmp_path / "Dockerfile").write_text(f"FROM {BASE}\nRUN touch /unseen\n")
    build(engine.client, tmp_path, "unseen")
    settings = {"sandbox": backend, "sandbox_base_image": "unseen", "extra": engine.environment}
    server = start_server(**settings, sandbox_pool=1)
    assert "Building the standard sandbox image" in state(server)["progress"]
    server.http.timeout = 800
    assert server.conversation().shell("node -p 1+1")["stdout"] == "2\n"
    assert "dabhand-sandbox:standard-" in state(server)["image"]
    server.stop()

    assert state(start_server(**settings, sandbox_pool=1))["warm"] == 1
    assert server.log.read_text().count("step 2.") == 1


def test_the_configured_image_is_pulled_and_needs_only_python(on_docker, hub):
    host, go_on = hub
    server = on_docker(sandbox_image=f"{host}/plain")
    assert state(server)["progress"] == f"Pulling the image {host}/plain."
    go_on.set()
    result = server.conversation().python(
        "import os, dabhand_kit.figures; print(os.environ['WHO'], os.getuid()); import pandas"
    )
    assert (result["stdout"], "No module named 'pandas'" in result["stderr"]) == (
        "plain 65532\n",
        True,
    )
    assert "%." in server.log.read_text()


def test_an_image_that_cannot_be_pulled_gives_way_to_ours_and_that_is_said(on_docker, hub):
    server = on_docker(sandbox_image=f"{hub[0]}/missing", sandbox_base_image=BASE)
    eventually(lambda: state(server)["warm"], 800)
    assert f"{hub[0]}/missing is not here" in state(server)["caveats"][-1]
    assert "dabhand-sandbox:standard-" in state(server)["image"]


def test_a_build_that_fails_says_why(on_docker, hub):
    server = on_docker(sandbox_base_image=f"{hub[0]}/missing")
    refused = server.conversation().try_tool("run_python", code="1")
    assert refused.status_code == 503
    assert "standard sandbox image could not be built" in refused.json()["error"]


def test_an_image_with_no_python_is_refused_by_name(on_docker, docker_engine, tmp_path):
    (empty := tmp_path / "empty.tar").write_bytes(bytes(1024))
    docker_engine.client.api.import_image_from_data(empty.read_bytes(), repository="empty")
    problem = state(on_docker(sandbox_image="empty"))["problem"]
    assert "python3" in problem
    assert docker_engine.client.containers.list(all=True, filters={"ancestor": "empty"}) == []


def test_a_skill_has_its_own_image_once_approved_and_lends_it_to_the_model(on_docker, hub):
    host, go_on = hub
    go_on.set()
    server = on_docker(sandbox_image=SANDBOX)
    chat, who = server.conversation(), "echo ${WHO:-ours}"
    for name, image in (("own", f"{host}/skill/plain"), ("lost", f"{host}/missing")):
        instructions = skill_md(name, more=f"sandbox:\n  image: {image}")
        server.add_skill(name, {"SKILL.md": instructions, "who.sh": who})
    assert chat.try_tool("run_shell", command=who, skill="own").status_code == 403

    server.approve("own")
    assert chat.tool("run_script", skill="own", script="who.sh")["stdout"] == "plain\n"
    assert chat.shell(who, skill="own")["stdout"] == "plain\n"
    assert chat.shell(who)["stdout"] == "ours\n"

    server.approve("lost")
    refused = chat.try_tool("run_script", skill="lost", script="who.sh")
    assert f"{host}/missing is not here, and could not be pulled" in refused.json()["error"]


def test_a_missing_credential_helper_is_named(on_docker, docker_engine, hub, tmp_path):
    (tmp_path / "config.json").write_text('{"credsStore": "gone"}')
    extra = docker_engine.environment | {"DOCKER_CONFIG": str(tmp_path)}
    server = on_docker(sandbox_base_image=f"{hub[0]}/missing", extra=extra)
    assert "`credsStore`" in eventually(lambda: state(server)["problem"])

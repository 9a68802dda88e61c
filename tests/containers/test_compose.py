"""`docker compose up`, from building the images to a finished report."""

import json

import httpx
import pytest

from tests.harness.compose import Compose, stand_in_for_the_python_image
from tests.harness.dabhand import skill_md
from tests.harness.engines import Docker
from tests.harness.images import SANDBOX
from tests.harness.samples import TIDY, expected, word_text

pytestmark = pytest.mark.timeout(1800)


@pytest.fixture(scope="module")
def engine():
    """Not the shared one, so that every container on it is this file's."""
    engine = Docker()
    try:
        stand_in_for_the_python_image(engine)
        yield engine
    finally:
        engine.stop()


@pytest.fixture
def compose(engine):
    compose = Compose(engine)
    with engine.as_its_host():
        yield compose
    logs = compose("logs")
    compose("down", "--volumes")
    assert "Traceback" not in logs, logs


def sandboxes(engine):
    containers = engine.client.api.containers(all=True)
    return [c for c in containers if "com.docker.compose.service" not in c["Labels"]]


def test_it_makes_the_monthly_report_keeps_it_and_leaves_no_sandbox(compose, engine):
    server = compose.up()
    chat = server.conversation().upload(TIDY)
    run = chat.run("customer-service-monthly-report", month="2026-11")
    assert run["outputs"]["totals"] == expected("tidy")["totals"]
    (report,) = run["files"].values()
    assert "6,224" in word_text(report)
    assert sandboxes(engine)
    assert not [m for c in sandboxes(engine) for m in c["Mounts"] if m["Type"] != "tmpfs"]

    compose("down")
    assert engine.client.api.containers(all=True) == []

    again = compose.up()
    assert again.token == server.token
    assert again.ended(run["id"])["files"] == run["files"]


def test_only_this_machine_and_only_the_link_or_token_get_in(compose, engine):
    compose.variables["DABHAND_PORT"] = "9100"
    server = compose.up()
    (container,) = engine.client.api.containers(filters={"label": "com.docker.compose.service"})
    published = [(port["IP"], port["PublicPort"]) for port in container["Ports"] if "IP" in port]
    assert published == [("127.0.0.1", 9100)]

    with httpx.Client(base_url=server.url, trust_env=False, follow_redirects=True) as browser:
        assert browser.get("/api/conversations").status_code == 401
        assert "<script" in browser.get(server.link).text
        assert browser.get("/api/conversations").status_code == 200

    compose("down", "--volumes")
    assert compose.up().token != server.token


def test_the_server_is_not_root_and_commands_beside_it_reach_it(compose, engine):
    compose.up()
    top = engine.client.containers.get("dabhand-dabhand-1").top(ps_args="-o pid,uid,args")
    servers = [uid for _, uid, words in top["Processes"] if "/bin/dabhand serve" in words]
    assert servers == ["10001"]
    demo = json.loads(compose("exec", "dabhand", "dabhand", "demo", "--out", "/tmp", "--json"))
    assert demo["outputs"]["totals"] == expected("tidy")["totals"]


def test_sandboxes_can_go_to_a_separate_engine(compose, engine, podman_engine):
    podman_engine.socket.chmod(0o660)
    compose.variables |= {
        "DABHAND_ENGINE_SOCKET": str(podman_engine.socket),
        "DABHAND_SANDBOX_IMAGE": SANDBOX,
    }
    assert compose.up().conversation().python("print(1)")["stdout"] == "1\n"
    assert sandboxes(engine) == []


def test_it_takes_the_users_model_and_skills(compose, tmp_path):
    (tmp_path / "mine/greeter").mkdir(parents=True)
    (tmp_path / "mine/greeter/SKILL.md").write_text(skill_md("greeter"))
    compose.variables |= {
        "DABHAND_SKILLS_DIR": str(tmp_path / "mine"),
        "DABHAND_MODEL": "openai:house-model",
        "DABHAND_MODEL_URL": "http://host.docker.internal:11434/v1",
    }
    server = compose.up()
    assert "greeter" in [skill["name"] for skill in server.get("/skills")]
    assert "house-model" in json.dumps(server.get("/model"))

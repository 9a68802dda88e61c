import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.harness.dabhand import COMMAND, command, environment
from tests.harness.model import Say
from tests.harness.plays import SKILL
from tests.harness.samples import SETS, TIDY, expected, word_text

RUN_FIELDS = {"run", "status", "outputs", "files", "review"}


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def test_run_works_with_no_server_and_two_commands_can_share_a_home(home):
    def report(month):
        return command(
            home, "run", SKILL, "--files", TIDY, "--input", f"month={month}", "--out", "out"
        )

    with ThreadPoolExecutor(2) as threads:
        (status, november), (_, october) = threads.map(report, ["2026-11", "2026-10"])
    assert (status, set(november), november["status"]) == (0, RUN_FIELDS, "done")
    assert november["outputs"] == {key: expected("tidy")[key] for key in ("weeks", "totals")}
    assert october["outputs"]["totals"]["tickets"] == 5161
    (file,) = map(Path, november["files"])
    assert file.parent == home.parent / "out"
    assert "6,224" in word_text(file.read_bytes())


def test_demo_uses_no_model_and_keeps_a_file_that_the_user_edited(agent, model, tmp_path):
    (edited := tmp_path / "Customer service report, November 2026.docx").write_text("mine")
    status, reply = command(agent.home, "demo", "--out", tmp_path)
    assert (status, reply["outputs"]["totals"], model.requests) == (
        0,
        expected("tidy")["totals"],
        [],
    )
    assert reply["files"] == [str(edited.with_stem(f"{edited.stem} (2)"))]
    assert edited.read_text() == "mine"
    assert agent.get(f"/runs/{reply['run']}")["status"] == "done"


def test_review_exits_with_3_and_a_person_reads_each_reason_once(server):
    words = ["run", SKILL, "--files", SETS["trouble"], "--input", "month=2026-11"]
    status, reply = command(server.home, *words)
    assert (status, set(reply), reply["status"], reply["files"]) == (3, RUN_FIELDS, "review", [])

    done = subprocess.run(
        [COMMAND, *words], env=environment(server.home), capture_output=True, text=True
    )
    assert done.returncode == 3
    assert all(done.stdout.count(item["reason"]) == 1 for item in reply["review"])


@pytest.mark.parametrize(
    ("words", "status", "error"),
    [
        (["hello-wrld"], 1, "Did you mean 'hello-world'?"),
        (["docx"], 1, "has no workflow.skill"),
        ([SKILL, "--files", TIDY, "--input", "month=2026-03"], 1, "The files cover"),
        ([SKILL, "--input", "month=November"], 2, "written like 2026-11"),
        ([SKILL, "--input", "month"], 2, "NAME=VALUE"),
        ([SKILL, "--files", "nowhere"], 2, "does not exist"),
        ([], 2, "Missing argument"),
    ],
)
def test_a_failure_keeps_the_objects_fields_and_adds_error(server, words, status, error):
    got, reply = command(server.home, "run", *words)
    assert (got, set(reply), reply["status"]) == (status, RUN_FIELDS | {"error"}, "failed")
    assert error in reply["error"]


def test_ask_gives_the_answer_or_says_to_connect_a_model(agent, server, model):
    model.script = lambda request: Say("Paris.")
    status, reply = command(agent.home, "ask", "Capital of France?")
    assert (status, reply["answer"]) == (0, "Paris.")

    status, reply = command(server.home, "ask", "Capital of France?")
    assert (status, reply["error"][:15]) == (1, "Connect a model")
    _, reply = command(server.home, "ask", "Monthly report for November 2026")
    assert reply["error"].endswith(f"dabhand run {SKILL} --input month=2026-11")


def test_doctor_passes_a_sound_installation(agent):
    status, reply = command(agent.home, "doctor")
    states = {check["name"]: check["state"] for check in reply["checks"]}
    assert (status, states) == (
        0,
        dict.fromkeys(["data folder", "sandbox", "model", "skills", "web", "notices"], "ok"),
    )
    assert "Scans are read by OCR." in reply["checks"][1]["message"]


def test_doctor_says_how_to_mend_the_sandbox_and_the_model(home, model):
    home.mkdir()
    (home / "settings.env").write_text(
        f"\ufeffDABHAND_MODEL=openai:scripted\r\nDABHAND_MODEL_URL={model.url}\r\nDABHAND_MODEL_KEY=wrong\r\n"
    )
    status, reply = command(home, "doctor", extra={"PATH": str(home)})
    messages = {
        check["name"]: check["message"] for check in reply["checks"] if check["state"] == "failed"
    }
    assert (status, set(messages)) == (1, {"sandbox", "model"})
    assert "install bubblewrap" in messages["sandbox"]
    assert "DABHAND_MODEL_KEY" in messages["model"]


def test_a_home_or_setting_that_cannot_be_used_is_named(home):
    status, reply = command(home, "doctor", sandbox="chroot")
    assert (status, reply["error"][:15]) == (1, "DABHAND_SANDBOX")
    home.write_text("a file")
    assert "Set DABHAND_HOME" in command(home, "doctor")[1]["error"]


def test_serve_refuses_a_taken_home_and_a_taken_port(server, home):
    assert server.link in command(server.home, "serve")[1]["error"]
    assert (
        "Choose another"
        in command(home, "serve", "--port", server.url.rpartition(":")[2])[1]["error"]
    )

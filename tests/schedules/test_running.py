import json
from datetime import timedelta

from tests.harness.dabhand import command, eventually
from tests.harness.drive import Drive, refusal
from tests.harness.plays import SKILL
from tests.harness.samples import weekly_report, word_text
from tests.harness.schedules import Schedule, add_workflow, change_rows, notices
from tests.harness.site import Site

ECHO = "input: month (month)\noutput: covered (string) from month"
LAST_MONTH = {"month": "last month"}
ASKS = 'output: went (boolean)\napproval ask { message: "Go on?"  output: went }'
CHOOSES = "step choose { tool: choose_files  args: {} }"


def saved_outputs(server, occasion):
    return json.loads(Drive(server).get(occasion["saved"][0].removeprefix("drive/")))


def test_of_several_missed_times_the_last_runs_once_for_its_own_month(server):
    add_workflow(server, ECHO)
    schedule = Schedule(server, inputs=LAST_MONTH, name="Takings", folder="Late")
    paused = Schedule(server, inputs=LAST_MONTH)
    paused.press("pause")
    paused.sleep_through(3)
    paused.press("resume")
    sidebar = server.get("/conversations")
    day = schedule.sleep_through(3)

    ran = schedule.last()
    assert (ran["status"], ran["is_late"], ran["passed_over"]) == ("done", True, 2)
    assert ran["saved"] == [f"drive/Late/{day} 00.00 Takings.{end}" for end in ("json", "md")]
    assert saved_outputs(server, ran) == {"covered": f"{day - timedelta(1):%Y-%m}"}
    (notice,) = notices(server)
    assert (notice["subject"], notice["files"]) == ("Takings is done", ran["saved"])
    assert "started late. It passed over 2 earlier times" in notice["text"]
    assert (schedule.runs(), paused.runs()) == ([ran], [])
    assert server.get("/conversations") == sidebar
    assert server.get("/history", kind="scheduled")[0]["id"] == ran["run"]
    assert server.post("/notices/read")["unread"] == 0


def test_a_report_reaches_the_drive_once_its_review_is_settled(server, tmp_path):
    weeks = {f"Weeks/{d}.txt": weekly_report(f"{d} November 2026", 100, 1) for d in (1, 8, 15, 22)}
    weeks["Weeks/29.txt"] = b"Week ending: 29 November 2026\nTickets: 600\n"
    Drive(server).put(weeks)
    last_used = server.get("/drive")["last_folder"]
    inputs = {"month": "2026-11", "folder": "weeks"}
    schedule = Schedule(server, SKILL, inputs=inputs, folder="Monthly", name="Support")

    stopped = schedule.run()
    (notice,) = notices(server)
    assert (notice["subject"], notice["run"]) == ("Support needs review", stopped["run"])
    assert "29.txt" in notice["text"]
    assert Drive(server).tree("Monthly") == []

    review = f"/runs/{stopped['run']}/review"
    decision = {"action": "correct", "field": "escalations", "value": "5"}
    server.post(f"{review}/decisions", file="drive/Weeks/29.txt", **decision)
    server.post(f"{review}/continue")
    (path,) = schedule.last("done")["saved"]
    (report := tmp_path / "report.docx").write_bytes(Drive(server).get(path.removeprefix("drive/")))
    assert "1,000" in word_text(report.read_bytes())
    status, verified = command(server.home, "verify", report)
    assert (status, bool(verified["traced"])) == (0, True)
    assert [(n["outcome"], n["is_read"]) for n in notices(server)] == [
        ("done", False),
        ("review", True),
    ]
    assert server.get("/drive")["last_folder"] == last_used


def test_a_run_that_waits_holds_up_the_next_time_and_says_so(server):
    add_workflow(server, ASKS)
    schedule = Schedule(server, name="Asking")
    waiting = schedule.run()
    assert refusal(server.http.post(f"{schedule.path}/run"))[0] == 409
    schedule.sleep_through(1)
    eventually(lambda: len(notices(server)) == 2)
    assert [one["subject"] for one in notices(server)] == [
        "Asking is held up",
        "Asking is waiting for approval",
    ]
    assert schedule.runs() == [waiting]

    server.answer(waiting["run"], approve=True)
    eventually(lambda: len(schedule.runs()) == 2)
    assert saved_outputs(server, schedule.last("done")) == {"went": True}


def test_a_result_never_replaces_another(server):
    add_workflow(server, ECHO)
    schedule = Schedule(server, inputs=LAST_MONTH, name="a/b: c", folder="Kept")
    first, reply = schedule.run()["saved"]
    assert first.endswith(" a-b- c.json")
    Drive(server).put({first.removeprefix("drive/"): b"Edited"}, if_taken="replace")
    change_rows(server.home, "UPDATE schedule_occasions SET status = 'running'")
    assert schedule.last("done")["saved"] == [first.replace(".json", " (2).json"), reply]
    assert Drive(server).get(first.removeprefix("drive/")) == b"Edited"


def test_a_failure_to_start_or_to_save_is_told(server):
    drive = Drive(server)
    drive.put({"Going/a.txt": b"a"})
    add_workflow(server, "input: folder (folder)\nreply: folder")
    schedule = Schedule(server, inputs={"folder": "Going"}, folder="Blocked")
    drive.put({"Blocked": b"A file"})
    assert "could not be saved" in schedule.run()["error"]
    drive.delete("Going")
    assert "could not start. There is no 'drive/Going'" in schedule.run()["error"]
    (server.skills / "flow/workflow.skill").unlink()
    eventually(lambda: server.http.get("/schedules/form?skill=flow").is_error)
    assert "has no workflow.skill" in schedule.run()["error"]
    assert [(one["outcome"], one["text"].split("\n")[0]) for one in notices(server)] == [
        ("failed", one["error"]) for one in schedule.runs()
    ]


def test_it_never_reads_the_folder_that_was_last_used(server, chat):
    Drive(server).put({"Private/a.txt": b"a"})
    chat.tool("choose_files", folder="Private")
    add_workflow(server, CHOOSES)
    assert "Which files should be read?" in Schedule(server).run()["error"]


def test_the_commands_add_run_pause_and_remove_one(server):
    def schedules(*words):
        return command(server.home, "schedules", *words)

    add_workflow(server, ECHO)
    when = ["--every", "week", "--on", "fri", "--time-zone", "UTC", "--name", "Weekly"]
    status, refused = schedules("add", "flow", *when)
    assert (status, refused["schedule"]) == (2, None)
    _, added = schedules("add", "flow", *when, "--input", "month=2026-3", "--no-model")
    assert added["schedule"]["words"] == "Every Friday at 09:00 (UTC)"
    assert schedules("pause", added["schedule"]["id"][:8])[1]["schedule"]["next"] == []
    status, ran = schedules("run", "weekly")
    assert (status, ran["outputs"]) == (0, {"covered": "2026-03"})
    assert ran["files"][0].removeprefix("drive/") in server.drive()
    assert server.get(f"/runs/{ran['run']}")["request"]["use_model"] is False
    assert schedules("remove", "Weekly") == (0, {"schedules": []})


def test_a_time_missed_while_it_was_down_runs_once_through_a_crash(start_server):
    with Site("127.0.0.1") as webhook:
        server = start_server(webhook_url=webhook.url)
        add_workflow(server, ECHO)
        told, missing = (Schedule(server, inputs=LAST_MONTH, folder=name) for name in "AB")
        webhook.open.clear()
        first = told.run()
        eventually(lambda: webhook.requests)
        server.kill()
        webhook.open.set()
        # As if it had died with everything done, and none of it written down.
        change_rows(server.home, "UPDATE schedule_occasions SET status = 'queued', run = NULL")
        missing.sleep_through(2)

        _, listed = command(server.home, "schedules", "list", webhook_url=webhook.url)
        assert listed["schedules"][1]["runs"] == []

        told.server = missing.server = server = start_server(webhook_url=webhook.url)
        late = missing.last()
        assert (late["status"], late["is_late"], late["passed_over"]) == ("done", True, 1)
        assert (told.runs(), missing.runs()) == ([first], [late])
        assert [f"drive/{path}" for path in server.drive()] == first["saved"] + late["saved"]
        assert len(server.get("/history")) == 2
        sent, cut_off = notices(server)
        assert (sent["unsent"], "may not have arrived" in cut_off["unsent"]) == (None, True)
        eventually(lambda: len(webhook.requests) == 2)
    missing.run()
    assert "not sent by webhook" in eventually(lambda: notices(server)[0]["unsent"])

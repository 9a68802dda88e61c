import json
import sqlite3
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.harness.dabhand import LISTED, eventually, skill_md
from tests.harness.model import Say, call, in_turn
from tests.harness.site import Site

MB = 2**20
SECRET = "s3cr3t-of-the-crm"
SPIN = "import time\nwhile time.process_time() < 0.3: pass"


def add_steps(server, *steps, more="", files=None):
    body = "\n".join(
        f"step s{n} {{ tool: {tool} args: {json.dumps(arguments)} }}"
        for n, (tool, arguments) in enumerate(steps)
    )
    own = {"SKILL.md": skill_md("logged", more=more), "workflow.skill": f"skill logged {{{body}}}"}
    server.add_skill("logged", own | (files or {}))


def test_the_log_has_each_call_with_what_it_used(server, chat):
    fetch = "import sys, requests\nrequests.post(sys.argv[1], bytes(50_000))"
    with Site(LISTED) as site:
        add_steps(
            server,
            ("list_files", {}),
            ("run_python", {"code": "pass"}),
            ("run_shell", {"command": f"python3 -c '{SPIN}' & wait"}),
            ("run_python", {"code": "held = b'x' * 150 * 2**20"}),
            ("run_script", {"skill": "logged", "script": "fetch.py", "args": [site.url]}),
            ("run_python", {"code": f"{SPIN}\nraise ValueError('no good')"}),
            more=f"capabilities:\n  network: [{LISTED}]",
            files={"fetch.py": fetch},
        )
        server.approve("logged")
        run = chat.run("logged")
    log = server.get(f"/runs/{run['id']}/log")
    listing, idle, busy, large, fetching, failing = (entry["usage"] for entry in log)
    assert [entry["id"] for entry in log] == [f"s{n}" for n in range(6)]
    assert all(entry["started_at"] < entry["ended_at"] for entry in log)
    assert (listing["cpu_seconds"], listing["peak_memory_bytes"]) == (None, None)
    assert idle["cpu_seconds"] < 0.3 <= min(busy["cpu_seconds"], failing["cpu_seconds"])
    assert large["peak_memory_bytes"] - idle["peak_memory_bytes"] > 140 * MB
    assert 50_000 < min(fetching["sent_bytes"], fetching["received_bytes"]) < 52_000
    assert idle["sent_bytes"] == idle["received_bytes"] == 0
    assert (log[-1]["error"], log[-1]["result"]["exit_code"]) == ("ValueError: no good", 1)
    assert log[1]["arguments"] == {"code": "pass"}
    assert server.get(f"/runs/{run['id']}/log", call="s1") == [log[1]]
    brief = server.get(f"/runs/{run['id']}/log", brief=True)
    assert brief == [{**entry, "arguments": None, "result": None} for entry in log]
    assert server.http.get("/runs/none/log").status_code == 404


def test_a_tool_gets_a_secret_that_its_record_does_not_show(server, chat):
    server.store_secret("CRM_KEY", SECRET)
    options = {"password": "hunter-two", "site": "https://me:open-sesame@example.com/?api_key=k123"}
    add_steps(
        server,
        ("run_python", {"code": f"print('{SECRET}', '{SECRET}'[::-1])"}),
        ("run_script", {"skill": "logged", "script": "size.py", "options": options}),
        files={"size.py": "import sys\nprint(sys.argv[1][::-1])"},
    )
    run = chat.run("logged")["id"]
    first, second = log = server.get(f"/runs/{run}/log")
    assert first["result"]["stdout"] == f"{'*' * len(SECRET)} {SECRET[::-1]}\n"
    assert second["result"]["stdout"].startswith("hunter-two"[::-1])
    assert "example.com" in second["arguments"]["options"]["site"]
    with closing(sqlite3.connect(server.home / "dabhand.db")) as database:
        stored = [
            database.execute(f"SELECT * FROM {table} WHERE run = ?", [run]).fetchall()
            for table in ("tool_calls", "run_events")
        ]
    for secret in (SECRET, "hunter-two", "open-sesame", "k123"):
        assert secret not in f"{log} {stored}"


class Collector(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.asked.append((self.path, self.headers["Authorization"], self.headers["Stray"]))
        for resource in ExportTraceServiceRequest.FromString(body).resource_spans:
            self.server.spans += [span for scope in resource.scope_spans for span in scope.spans]
        self.send_response(200)
        self.end_headers()


@pytest.fixture
def collector():
    with ThreadingHTTPServer(("127.0.0.1", 0), Collector) as server:
        server.spans, server.asked = [], []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def attributes(span):
    return {one.key: getattr(one.value, one.value.WhichOneof("value")) for one in span.attributes}


def test_chats_and_workflows_are_exported_as_traces(start_server, model, collector):
    server = start_server(
        otlp_url=f"http://127.0.0.1:{collector.server_port}",
        otlp_headers="Authorization=Bearer%20collector-key",
        extra={"OTEL_EXPORTER_OTLP_HEADERS": "Stray=another-program's"},
        **model.settings,
    )
    server.store_secret("CRM_KEY", SECRET)
    model.script = in_turn(call("run_python", code=f"print(6 * 7)  # {SECRET}"), Say("Done."))
    chat = server.conversation().ask("Work it out")["id"]
    eventually(lambda: len(collector.spans) == 2)
    add_steps(server, ("run_python", {"code": "1 / 0"}))
    workflow = server.conversation().run("logged")["id"]
    server.stop()

    code, turn, step, whole = collector.spans
    assert [span.trace_id.hex() for span in collector.spans] == [chat, chat, workflow, workflow]
    assert (turn.name, whole.name) == ("invoke_agent dabhand", "invoke_workflow logged")
    assert (code.parent_span_id, step.parent_span_id) == (turn.span_id, whole.span_id)
    assert turn.start_time_unix_nano < code.start_time_unix_nano < code.end_time_unix_nano
    assert attributes(turn)["gen_ai.usage.input_tokens"] > 0
    assert '"42\\n"' in attributes(code)["gen_ai.tool.call.result"]
    assert attributes(code)["dabhand.usage.peak_memory_bytes"] > MB
    assert (
        "ZeroDivisionError" in step.status.message and "ZeroDivisionError" in whole.status.message
    )
    assert not code.status.code and SECRET not in str(collector.spans)
    assert set(collector.asked) == {("/v1/traces", "Bearer collector-key", None)}

import json
import sqlite3
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.harness.dabhand import eventually
from tests.harness.model import Say, call, in_turn
from tests.harness.workflows import add_workflow, python

MB = 2**20
SECRET = "s3cr3t-of-the-crm"


def test_the_log_has_each_call_in_order(server, chat):
    add_workflow(server, f"step a {{ {python('pass')} }} step b {{ {python('1 / 0')} }}")
    path = f"/runs/{chat.run('flow')['id']}/log"
    first, second = log = server.get(path)
    assert first["started_at"] < first["ended_at"] < second["started_at"] < second["ended_at"]
    assert (first["tool"], first["arguments"], first["error"]) == (
        "run_python",
        {"code": "pass"},
        None,
    )
    assert second["error"].startswith("ZeroDivisionError") and second["result"]["exit_code"] == 1
    assert server.get(path, call="b") == [second]
    assert server.get(path, brief=True) == [{**e, "arguments": None, "result": None} for e in log]
    assert server.http.get("/runs/none/log").status_code == 404


def test_a_tool_gets_a_secret_that_its_record_does_not_show(server, chat):
    server.store_secret("CRM_KEY", SECRET)
    site = "https://me:open-sesame@example.com/?api_key=k123&client_secret=k456"
    options = {"password": "hunter-two", "site": site, "botToken": "k789"}
    add_workflow(
        server,
        f"""step a {{ {python(f"print('{SECRET}', '{SECRET}'[::-1])")} }}
        step b {{
          tool: run_script
          args: {{ skill: this_skill, script: "scripts/back.py", options: {json.dumps(options)} }}
        }}""",
        back="import sys\nprint(sys.argv[1][::-1])",
    )
    run = chat.run("flow")["id"]
    first, second = log = server.get(f"/runs/{run}/log")
    assert first["result"]["stdout"] == f"{'*' * len(SECRET)} {SECRET[::-1]}\n"
    assert second["result"]["stdout"].startswith("hunter-two"[::-1])
    assert "example.com" in second["arguments"]["options"]["site"]
    with closing(sqlite3.connect(server.home / "dabhand.db")) as database:
        stored = [
            database.execute(f"SELECT * FROM {table} WHERE run = ?", [run]).fetchall()
            for table in ("tool_calls", "run_events")
        ]
    for secret in (SECRET, "hunter-two", "open-sesame", "k123", "k456", "k789"):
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
    add_workflow(server, f"step a {{ {python('1 / 0')} }}")
    workflow = server.conversation().run("flow")["id"]
    server.stop()

    code, turn, step, whole = collector.spans
    assert [span.trace_id.hex() for span in collector.spans] == [chat, chat, workflow, workflow]
    assert (turn.name, whole.name) == ("invoke_agent dabhand", "invoke_workflow flow")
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

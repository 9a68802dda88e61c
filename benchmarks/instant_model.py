"""A Chat Completions server that answers at once. Run it, and it prints its address.

Asked "STEPS WORDS", it calls `list_files` STEPS times and then says the numbers below WORDS.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Reply = tuple[str, dict[str, Any]] | list[str]
"""A tool's name and arguments, or words."""


def words(count: int) -> list[str]:
    return [f"{number} " for number in range(count)]


@contextmanager
def instant_model(script: str = __file__) -> Iterator[str]:
    """In a process of its own, so that it takes no turns from whoever asks it."""
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, script: Callable[[dict[str, Any]], Reply], *connection: Any) -> None:
        self._script = script
        super().__init__(*connection)

    def log_message(self, *_: object) -> None:
        pass

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self._script(request)
        if isinstance(reply, tuple):
            function = {"name": reply[0], "arguments": json.dumps(reply[1])}
            id = f"call_{len(request['messages'])}"
            call = {"index": 0, "id": id, "type": "function", "function": function}
            chunks = [_chunk({"role": "assistant", "tool_calls": [call]}), _chunk({}, "tool_calls")]
        else:
            chunks = [_chunk({"role": "assistant", "content": word}) for word in reply]
            chunks.append(_chunk({}, "stop"))
        body = "".join([*chunks, "data: [DONE]\n\n"]).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def _chunk(delta: dict[str, Any], finish: str | None = None) -> str:
    chunk = {
        "id": "instant",
        "object": "chat.completion.chunk",
        "model": "instant",
        "created": 0,
        "choices": [{"index": 0, "delta": delta, "finish_reason": finish}],
        "usage": finish and {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
    }
    return f"data: {json.dumps(chunk)}\n\n"


def serve(script: Callable[[dict[str, Any]], Reply]) -> None:
    ThreadingHTTPServer.request_queue_size = 256
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, script)) as server:
        print(f"http://127.0.0.1:{server.server_port}/v1", flush=True)
        server.serve_forever()


def _counting(request: dict[str, Any]) -> Reply:
    messages = request["messages"]
    steps, count = map(int, next(m for m in messages if m["role"] == "user")["content"].split())
    taken = sum(message["role"] == "tool" for message in messages)
    return ("list_files", {}) if taken < steps else words(count)


if __name__ == "__main__":
    serve(_counting)

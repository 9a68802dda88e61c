"""A model server whose replies are scripted. It speaks OpenAI's and Anthropic's wire formats."""

import itertools
import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "scripted-key"
_call_numbers = itertools.count(1)


@dataclass
class Say:
    text: str = ""
    calls: list = field(default_factory=list)
    """(name, arguments) pairs. Arguments that are a str are sent as they are."""
    halfway: object = None
    """Called when half of the text has been sent. It may block, or raise to break the stream."""
    call_id: str | None = None


@dataclass
class Refuse:
    status: int
    message: str = "No."


def call(tool, /, **arguments):
    return Say(calls=[(tool, arguments)])


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        """All that the model was sent."""
        return json.dumps(self.body, ensure_ascii=False)

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools", [])]

    @property
    def is_subagent(self):
        return self.tools == ["record_values"]

    @property
    def turns(self):
        """(role, text) pairs, the same for either format."""
        turns = []
        for message in self.body["messages"]:
            content = message.get("content") or ""
            for block in [{"text": content}] if isinstance(content, str) else content:
                is_result = block.get("type") == "tool_result"
                text = block["content"] if is_result else block.get("text", "")
                turns.append(("tool" if is_result else message["role"], text))
        return turns

    @property
    def asked(self):
        return [text for role, text in self.turns if role == "user"][-1]

    @property
    def results(self):
        """What tools have said since the user last spoke, parsed where it is JSON."""
        since = itertools.takewhile(lambda turn: turn[0] != "user", reversed(self.turns))
        texts = [text for role, text in since if role == "tool"][::-1]
        return [json.loads(text) if text.startswith("{") else text for text in texts]


def in_turn(*replies):
    """A script of one reply for each step. A reply may be a function of the request."""

    def script(request):
        reply = replies[len(request.results)]
        return reply(request) if callable(reply) else reply

    return script


class ScriptedModel:
    def __init__(self):
        self.reset()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def reset(self):
        self.requests = []
        self.calls_tools = True
        self.script = lambda request: Say("No script was set.")

    @property
    def settings(self):
        return {"model": "openai:scripted", "model_url": self.url, "model_key": KEY}

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        if self._admit("/v1/models"):
            self._json(200, {"data": [{"id": "scripted"}, {"id": "scripted-mini"}]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        self.server.model.requests.append(request)
        if not self._admit("/v1/chat/completions", "/v1/messages"):
            return
        is_test = request.tools == ["confirm"] and self.server.model.calls_tools
        reply = call("confirm", word="ready") if is_test else self.server.model.script(request)
        if isinstance(reply, Refuse):
            self._json(reply.status, {"error": {"type": "error", "message": reply.message}})
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        with suppress(ConnectionError):
            for event in (_anthropic if "messages" in self.path else _openai)(reply):
                self.wfile.write(event.encode())

    def _admit(self, *paths):
        key = self.headers["x-api-key"] or self.headers.get("Authorization", "")[7:]
        if self.path.partition("?")[0] not in paths:
            self._json(404, {"error": {"message": "Not found."}})
        elif key != KEY:
            self._json(401, {"error": {"message": f"Incorrect API key provided: {key}"}})
        else:
            return True
        return False

    def _json(self, status, content):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())


def _pieces(reply):
    pieces = [reply.text[start : start + 3] for start in range(0, len(reply.text), 3)]
    for number, piece in enumerate(pieces):
        if reply.halfway and number == len(pieces) // 2:
            reply.halfway()
        yield piece


def _calls(reply):
    for name, arguments in reply.calls:
        written = arguments if isinstance(arguments, str) else json.dumps(arguments)
        yield reply.call_id or f"call_{next(_call_numbers)}", name, written


def _openai(reply):
    def chunk(delta, finish=None, **more):
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        head = {"id": "scripted", "object": "chat.completion.chunk", "model": "scripted"}
        return f"data: {json.dumps({**head, 'created': 0, 'choices': [choice], **more})}\n\n"

    yield chunk({"role": "assistant"})
    yield from (chunk({"content": piece}) for piece in _pieces(reply))
    for index, (id, name, arguments) in enumerate(_calls(reply)):
        function = {"name": name, "arguments": arguments}
        yield chunk(
            {"tool_calls": [{"index": index, "id": id, "type": "function", "function": function}]}
        )
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
    yield chunk({}, "tool_calls" if reply.calls else "stop", usage=usage)
    yield "data: [DONE]\n\n"


def _anthropic(reply):
    def event(type, **data):
        return f"event: {type}\ndata: {json.dumps({'type': type, **data})}\n\n"

    def block(index, start, deltas):
        yield event("content_block_start", index=index, content_block=start)
        yield from (event("content_block_delta", index=index, delta=delta) for delta in deltas)
        yield event("content_block_stop", index=index)

    usage = {"input_tokens": 100, "output_tokens": 10}
    message = {"id": "msg_scripted", "type": "message", "role": "assistant", "model": "scripted"}
    yield event("message_start", message={**message, "content": [], "usage": usage})
    if reply.text:
        deltas = ({"type": "text_delta", "text": piece} for piece in _pieces(reply))
        yield from block(0, {"type": "text", "text": ""}, deltas)
    for index, (id, name, arguments) in enumerate(_calls(reply), bool(reply.text)):
        start = {"type": "tool_use", "id": id, "name": name, "input": {}}
        yield from block(index, start, [{"type": "input_json_delta", "partial_json": arguments}])
    stop = {"stop_reason": "tool_use" if reply.calls else "end_turn", "stop_sequence": None}
    yield event("message_delta", delta=stop, usage=usage)
    yield event("message_stop")

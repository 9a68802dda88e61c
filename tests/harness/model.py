"""A model server whose replies are scripted. It speaks each provider's wire format."""

import itertools
import json
import re
import threading
from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.harness.wires.anthropic import Anthropic
from tests.harness.wires.google import Google
from tests.harness.wires.ollama import Ollama
from tests.harness.wires.openai import Azure, OpenAI

KEY = "scripted-key"
WIRES = {wire.name: wire for wire in (OpenAI(), Anthropic(), Google(), Azure(), Ollama())}

_NAMES = ("scripted", "scripted-mini")
_GEMINI = [*((name, "generateContent") for name in _NAMES), ("vectors", "embedContent")]
_LISTINGS = {
    "/v1/models": {"data": [{"id": name} for name in _NAMES]},
    "/api/tags": {"models": [{"name": name, "model": name} for name in _NAMES]},
    "/v1beta/models": {
        "models": [{"name": f"models/{n}", "supportedGenerationMethods": [m]} for n, m in _GEMINI]
    },
}
_call_numbers = itertools.count(1)


@dataclass
class Say:
    text: str = ""
    calls: list = field(default_factory=list)
    """(name, arguments) pairs. Arguments that are a str are sent as they are."""
    halfway: object = None
    """Called when half of the text has been sent. It may block, or raise to break the stream."""
    call_id: str | None = None
    ends: str | None = None
    """`length`, `declined`, or `error` for one that is sent within the stream."""
    cached: int = 0
    """Of the 100 tokens that each request counts as."""
    thinks: bool = False

    def pieces(self):
        pieces = [self.text[start : start + 3] for start in range(0, len(self.text), 3)]
        for number, piece in enumerate(pieces):
            if self.halfway and number == len(pieces) // 2:
                self.halfway()
            yield piece

    def written_calls(self):
        for name, arguments in self.calls:
            written = arguments if isinstance(arguments, str) else json.dumps(arguments)
            yield self.call_id or f"call_{next(_call_numbers)}", name, written


@dataclass
class Refuse:
    status: int
    message: str = "No."
    retry_after: str | None = None


def call(tool, /, **arguments):
    return Say(calls=[(tool, arguments)])


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    wire: object

    @property
    def text(self):
        """All that the model was sent."""
        return json.dumps(self.body, ensure_ascii=False)

    @property
    def model(self):
        return self.wire.model(self)

    @property
    def schemas(self):
        return self.wire.schemas(self.body)

    @property
    def tools(self):
        return list(self.schemas)

    @property
    def is_subagent(self):
        return self.tools == ["record_values"]

    @property
    def turns(self):
        """(role, text) pairs, the same for each format. What comes with a picture is left out."""
        turns, is_shown = [], False
        for role, text in self.wire.parts(self.body):
            is_shown = text.startswith("[From `view_picture`") or (
                is_shown and (role == "picture" or text.startswith("["))
            )
            if role != "picture" and not is_shown:
                turns.append((role, text))
        return turns

    @property
    def pictures(self):
        return [b64decode(data) for role, data in self.wire.parts(self.body) if role == "picture"]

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
        self.sees = True
        self.script = lambda request: Say("No script was set.")

    @property
    def settings(self):
        return {"model": "openai:scripted", "model_url": self.url, "model_key": KEY}

    def url_for(self, provider):
        return self.url if provider == "openai" else self.origin

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        path = self.path.partition("?")[0]
        keys = [wire.key(self._headers) for wire in WIRES.values()]
        if path not in _LISTINGS:
            self._refuse(WIRES["openai"], Refuse(404, "Not found."))
        elif KEY not in keys:
            self._refuse(WIRES["google" if "v1beta" in path else "openai"], _wrong(max(keys)))
        else:
            self._json(200, _LISTINGS[path])

    def do_POST(self):
        model = self.server.model
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/api/show":
            self._json(200, {"capabilities": ["completion", "tools", *["vision"] * model.sees]})
            return
        wire = next((wire for wire in WIRES.values() if re.fullmatch(wire.chat, self.path)), None)
        request = Request(self.path, self._headers, body, wire or WIRES["openai"])
        model.requests.append(request)
        reply = self._reply_to(request) if wire else Refuse(404, "Not found.")
        with suppress(ConnectionError):
            if isinstance(reply, Refuse):
                self._refuse(request.wire, reply)
                return
            self.send_response(200)
            self.send_header("Content-Type", wire.content_type)
            self.end_headers()
            for event in wire.stream(reply):
                self.wfile.write(event.encode())

    def _reply_to(self, request):
        model = self.server.model
        if (key := request.wire.key(request.headers)) != KEY:
            return _wrong(key)
        if objection := request.wire.objection(request.body):
            return Refuse(400, objection)
        if not model.sees and request.pictures:
            return Refuse(400, "Invalid content type. image_url is only supported by some models.")
        is_test = request.tools == ["confirm"] and model.calls_tools
        return call("confirm", word="ready") if is_test else model.script(request)

    @property
    def _headers(self):
        return {name.lower(): value for name, value in self.headers.items()}

    def _refuse(self, wire, refuse):
        status, headers, content = wire.refusal(refuse)
        self._json(status, content, headers)

    def _json(self, status, content, headers=None):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())


def _wrong(key):
    return Refuse(401, f"Incorrect API key provided: {key}")

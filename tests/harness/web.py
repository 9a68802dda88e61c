"""Servers for the shipped tools to reach: a site with scripted answers, and a mail server."""

import email
import email.policy
import json
import socket
import threading
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.harness.site import certified

HOOK = "/services/T0000/B0000/very-secret-key"


@dataclass
class Answer:
    body: bytes | str | dict = b""
    type: str = "text/html"
    status: int = 200
    headers: dict = field(default_factory=dict)


def redirect(to):
    return Answer(status=302, headers={"Location": to})


def article(title, text):
    return Answer(f"<title>{title}</title><nav>Home</nav><main><p>{text}</p></main>")


def search_results(*urls):
    results = [{"url": url, "title": f"Hit {n}", "content": "…"} for n, url in enumerate(urls, 1)]
    return Answer({"query": "", "results": results}, "application/json")


class ScriptedSite:
    def __init__(self, address="127.0.0.1"):
        self._server = ThreadingHTTPServer((address, 0), _Handler)
        self._server.site = self
        self.host = f"{address}:{self._server.server_port}"
        self.url = f"http://{self.host}"
        self.reset()
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def reset(self):
        self.answers = {}
        self.asked = defaultdict(list)
        """For each path, each request's query, or its JSON if it was a POST."""

    def serve(self, path, *answers):
        """Each answer in turn, and the last one from then on. Gives the address."""
        self.answers[path] = answers
        return self.url + path

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self._answer({k: v[0] for k, v in parse_qs(urlsplit(self.path).query).items()})

    def do_POST(self):
        self._answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    def _answer(self, request):
        site, path = self.server.site, urlsplit(self.path).path
        site.asked[path].append(request)
        answers = site.answers.get(path, [Answer("Not here", status=404)])
        answer = answers[min(len(site.asked[path]), len(answers)) - 1]
        body = json.dumps(answer.body) if isinstance(answer.body, dict) else answer.body
        body = body.encode() if isinstance(body, str) else body
        self.send_response(answer.status)
        headers = {"Content-Type": answer.type, "Content-Length": len(body), **answer.headers}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body)


class MailServer:
    """It insists on STARTTLS and a sign-in, and has no mailbox for gone@."""

    user, password = "reports", "pass word: 100%"

    def __init__(self, folder):
        self.received = []
        self.certificate, context = certified("127.0.0.1", folder)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._controller = Controller(
            self,
            "127.0.0.1",
            self.port,
            tls_context=context,
            require_starttls=True,
            auth_required=True,
            authenticator=self._signs_in,
        )
        self._controller.start()

    def _signs_in(self, _server, _session, _envelope, _mechanism, given):
        is_right = (given.login.decode(), given.password.decode()) == (self.user, self.password)
        return AuthResult(success=is_right, handled=False)

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        if address.startswith("gone@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.received.append((envelope.rcpt_tos, message))
        return "250 OK"

    def close(self):
        self._controller.stop()

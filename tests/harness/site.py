"""A web site on this machine, for skills to call."""

import ssl
import threading
import uuid
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


class Site:
    """GET /bytes/N gives N bytes, GET /to/ADDRESS redirects, and POST gives its body back."""

    def __init__(self, address, certificate_in=None):
        self._server = ThreadingHTTPServer((address, 0), _Pages)
        self._server.socket.listen(256)
        self.requests = self._server.requests = []
        self.open = self._server.open = threading.Event()
        """While it is clear, requests wait for their answers."""
        self.open.set()
        self.host = f"{address}:{self._server.server_port}"
        self.url = f"{'https' if certificate_in else 'http'}://{self.host}"
        if certificate_in:
            self.certificate = secured(self._server, address, certificate_in)
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Pages(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def do_GET(self):
        _, page, rest = [*self.path.split("/", 2), ""][:3]
        if page == "to":
            self._answer(b"", 302, Location=rest)
        else:
            self._answer(bytes(int(rest)) if page == "bytes" else b"hello")

    def do_POST(self):
        self._answer(self.rfile.read(int(self.headers["Content-Length"])))

    def _answer(self, body, status=200, **headers):
        self.server.requests.append((self.path, dict(self.headers)))
        self.server.open.wait(30)
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def secured(server, address, folder):
    """Has it speak TLS, and gives its certificate."""
    certificate, context = certified(address, folder)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    return certificate


def certified(address, folder):
    """A certificate, and a server's context that shows it."""
    certificate, key = _certify(address)
    (file := folder / "site.pem").write_text(certificate + key)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(file)
    return certificate, context


def _certify(address):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string(f"CN=Test site {uuid.uuid4()}"), timedelta(days=1)
    made = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), False)
        .sign(key, hashes.SHA256())
    )
    pem, plainly = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plainly)
    return made.public_bytes(pem).decode(), private.decode()

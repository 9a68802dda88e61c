"""A package index on this machine, for pip and npm, with tiny packages made on the spot."""

import base64
import hashlib
import io
import json
import tarfile
import threading
import zipfile
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from tests.harness.site import secured


class PackageIndex:
    """Start a server with `**index.settings`. With a `login`, it answers no one else."""

    def __init__(self, login=None, certificate_in=None):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Pages)
        self._server.index = self
        self.login = login
        self.requests = []
        self.open = threading.Event()
        """While it is clear, requests wait for their answers."""
        self.open.set()
        self.fails_with = None
        self.pages = {}
        self._links, self._versions = defaultdict(list), defaultdict(dict)
        if certificate_in:
            self.certificate = secured(self._server, "127.0.0.1", certificate_in)
        scheme, host = (
            "https" if certificate_in else "http",
            f"127.0.0.1:{self._server.server_port}",
        )
        self.url = f"{scheme}://{host}"
        private = f"{scheme}://{login}@{host}" if login else self.url
        self.settings = {"pypi_url": f"{private}/simple", "npm_url": f"{private}/npm"}
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.open.set()
        self._server.shutdown()
        self._server.server_close()

    def wheel(self, name, files, version="1.0", requires=(), scripts=None):
        """`scripts` are by name: `{"hello": "module:function"}`."""
        content = wheel_of(name, files, version, requires, scripts)
        self.offer(name, f"{name.replace('-', '_')}-{version}-py3-none-any.whl", content)

    def source(self, name, files, version="1.0"):
        self.offer(name, f"{name}-{version}.tar.gz", _tarball(f"{name}-{version}", files))

    def offer(self, name, file, content, at=None):
        self.pages[f"/files/{file}"] = "application/octet-stream", content
        address = f"{at or self.url}/files/{file}#sha256={hashlib.sha256(content).hexdigest()}"
        self._links[name].append(f'<a href="{address}">{file}</a>')
        page = f"<!DOCTYPE html><html><body>{''.join(self._links[name])}</body></html>"
        self.pages[f"/simple/{name}/"] = "text/html", page.encode()

    def npm(self, name, files, version="1.0.0", **more):
        """`more` goes into its package.json."""
        manifest = {"name": name, "version": version, **more}
        content = _tarball("package", {"package.json": json.dumps(manifest), **files})
        path = f"/npm/{name}/-/{version}.tgz"
        self.pages[path] = "application/octet-stream", content
        dist = {"tarball": self.url + path, "shasum": hashlib.sha1(content).hexdigest()}
        self._versions[name][version] = {**manifest, "dist": dist}
        page = {"name": name, "dist-tags": {"latest": version}, "versions": self._versions[name]}
        self.pages[f"/npm/{name}"] = "application/json", json.dumps(page).encode()

    def downloads(self):
        return [path for path in self.requests if path.endswith((".whl", ".gz", ".tgz"))]


def wheel_of(name, files, version="1.0", requires=(), scripts=None):
    about = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"]
    entries = (f"{script} = {function}\n" for script, function in (scripts or {}).items())
    described = {
        "METADATA": "".join([*about, *(f"Requires-Dist: {one}\n" for one in requires)]),
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": "".join(["[console_scripts]\n", *entries]),
        "RECORD": "",
    }
    folder = f"{name.replace('-', '_')}-{version}.dist-info"
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, content in (files | {f"{folder}/{k}": v for k, v in described.items()}).items():
            wheel.writestr(path, content)
    return packed.getvalue()


def _tarball(folder, files):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        for path, text in files.items():
            content = text if isinstance(text, bytes) else text.encode()
            member = tarfile.TarInfo(f"{folder}/{path}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


class _Pages(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        index, path = self.server.index, unquote(self.path)
        index.requests.append(path)
        index.open.wait(60)
        kind, content = index.pages.get(path, ("text/plain", b""))
        status = index.fails_with or (200 if path in index.pages else 404)
        login = base64.b64decode(self.headers.get("Authorization", "")[6:]).decode()
        if login != (index.login or ""):
            status, content = 401, b""
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", len(content))
        self.end_headers()
        self.wfile.write(content)

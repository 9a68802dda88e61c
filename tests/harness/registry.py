"""An image registry that holds one image, of one layer, under any name that ends in `plain`."""

import hashlib
import json
import platform
import shutil
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_TYPE = "application/vnd.docker.{}"


@contextmanager
def registry(layer):
    """Yields its host, and the event that it waits for before it sends the layer."""
    with layer.open("rb") as stream:
        layer_id = f"sha256:{hashlib.file_digest(stream, 'sha256').hexdigest()}"
    machine = {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()]
    layers = {"type": "layers", "diff_ids": [layer_id]}
    # As awkward as a stranger's image can be.
    usual = {"Entrypoint": ["false"], "WorkingDir": "/usr", "User": "0", "Env": ["WHO=plain"]}
    described = {"architecture": machine, "os": "linux", "rootfs": layers, "config": usual}
    config = json.dumps(described).encode()
    config_id = f"sha256:{hashlib.sha256(config).hexdigest()}"
    manifest = {
        "schemaVersion": 2,
        "mediaType": _TYPE.format("distribution.manifest.v2+json"),
        "config": _part("container.image.v1+json", config_id, len(config)),
        "layers": [_part("image.rootfs.diff.tar.gzip", layer_id, layer.stat().st_size)],
    }
    go_on = threading.Event()

    class Routes(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_GET(self):
            if self.path.endswith(layer_id):
                go_on.wait()
                self._begin(200, layer.stat().st_size)
                with layer.open("rb") as stream, suppress(OSError):
                    shutil.copyfileobj(stream, self.wfile)
                return
            body = config if self.path.endswith(config_id) else json.dumps(manifest).encode()
            self._begin(200 if self.path == "/v2/" or "plain/" in self.path else 404, len(body))
            self.wfile.write(body if self.command == "GET" else b"")

        do_HEAD = do_GET

        def _begin(self, status, size):
            self.send_response(status)
            self.send_header("Content-Type", manifest["mediaType"])
            self.send_header("Content-Length", size)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Routes) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}", go_on
        finally:
            go_on.set()
            server.shutdown()


def _part(kind, digest, size):
    return {"mediaType": _TYPE.format(kind), "digest": digest, "size": size}

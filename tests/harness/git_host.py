"""A host of git repositories and downloads on this machine, to stand in for GitHub."""

import os
import subprocess
import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from dulwich.index import commit_tree
from dulwich.objects import Blob, Commit, Tag
from dulwich.repo import Repo

from tests.harness.dabhand import LISTED

_AUTHOR = b"A. Author <author@example.org>"
_MOMENTS = count(1_700_000_000)


class Link(str):
    """As a file's content: a symbolic link to this."""


class GitHost:
    """Start Dabhand with `github_url=host.url`, or import `{host.url}/owner/repo` from any."""

    def __init__(self, folder, address=LISTED):
        self.folder = folder
        self.pages = {}
        """By path: bytes, or a status, headers and bytes."""
        self.login = None
        """The "name:password" that every request must then bring."""
        self.protocol = 2
        self.requests = []
        self._server = ThreadingHTTPServer((address, 0), _Requests)
        self._server.host = self
        self.url = f"http://{address}:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def push(self, name, files, branch="main", tag=None):
        """Commits exactly these files to `owner/repo`, and gives the commit's hash."""
        path, ref = self.folder / f"{name}.git", f"refs/heads/{branch}".encode()
        if not path.exists():
            path.mkdir(parents=True)
            Repo.init_bare(path, default_branch=b"main").close()
        with Repo(path) as repo:
            entries = [_entry(repo, *one) for one in files.items()]
            commit = Commit()
            commit.tree = commit_tree(repo.object_store, entries)
            commit.parents = [repo.refs[ref]] if ref in repo.refs else []
            commit.author = commit.committer = _AUTHOR
            commit.author_time = commit.commit_time = next(_MOMENTS)
            commit.author_timezone = commit.commit_timezone = 0
            commit.message = b"Change the skills"
            repo.object_store.add_object(commit)
            repo.refs[ref] = commit.id
            if tag:
                _tag(repo, tag.encode(), commit)
        return commit.id.decode()


def _entry(repo, path, content):
    blob = Blob.from_string(content if isinstance(content, bytes) else content.encode())
    repo.object_store.add_object(blob)
    mode = 0o100755 if blob.data.startswith(b"#!") else 0o100644
    return path.encode(), blob.id, 0o120000 if isinstance(content, Link) else mode


def _tag(repo, name, commit):
    tag = Tag()
    tag.name, tag.message, tag.object = name, b"A release\n", (Commit, commit.id)
    tag.tagger, tag.tag_time, tag.tag_timezone = _AUTHOR, commit.commit_time, 0
    repo.object_store.add_object(tag)
    repo.refs[b"refs/tags/" + name] = tag.id


class _Requests(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        host, (path, _, query) = self.server.host, self.path.partition("?")
        host.requests.append((self.path, dict(self.headers)))
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        expected = host.login and f"Basic {b64encode(host.login.encode()).decode()}"
        if expected and self.headers.get("Authorization") != expected:
            answer = 401, {}, b""
        elif path in host.pages:
            answer = host.pages[path]
        else:
            answer = self._git(host, path, query, body)
        status, headers, content = (200, {}, answer) if isinstance(answer, bytes) else answer
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def _git(self, host, path, query, body):
        environment = {
            "PATH": os.environ["PATH"],
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_PROJECT_ROOT": str(host.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", "") if host.protocol == 2 else "",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
        }
        ran = subprocess.run(
            ["git", "http-backend"], input=body, env=environment, capture_output=True
        )
        head, _, content = ran.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return int(headers.pop("Status", "200")[:3]), headers, content

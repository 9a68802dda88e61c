"""The real `dabhand` command, and its HTTP API as a script would use it."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile
from urllib.parse import quote

import httpx

from tests.harness import library
from tests.harness.forking import Forked

COMMAND = Path(sys.executable).with_name("dabhand")
TOKEN = "test-token"
LISTED = "127.0.0.2"
"""The one private address that a shared server lets skills reach."""


def environment(home, extra=None, **settings):
    """Nothing of the developer's own Dabhand, and no engine that the test did not start."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("DABHAND_")}
    # Most servers last for one test, and would warm sandboxes that it never uses.
    frugal = {"sandbox_pool": 0, "embedding_model": "off"}
    settings = {"home": home, "token": TOKEN, "sandbox": "bubblewrap"} | frugal | settings
    ours = {f"DABHAND_{name.upper()}": str(value) for name, value in settings.items()}
    nowhere = dict.fromkeys(("DOCKER_HOST", "CONTAINER_HOST"), f"unix://{home}/no-engine.sock")
    everything = {**kept, **ours, **nowhere, **(extra or {})}
    return {name: value for name, value in everything.items() if value is not None}


def launch(home, words, stdout, stderr, extra=None, program=COMMAND, **settings):
    # A library may read any other variable as it is imported, which is before the fork.
    can_fork = program == COMMAND and set(extra or ()) <= {"PATH", "SSL_CERT_FILE"}
    start = Forked if can_fork else subprocess.Popen
    with Path(os.devnull).open() as nothing:
        return start(
            [program, *map(str, words), "--json"],
            env=environment(home, extra, **settings),
            cwd=Path(home).parent,
            stdin=nothing,
            stdout=stdout,
            stderr=stderr,
        )


def command(home, *words, **settings):
    """Run a command with --json. Gives its exit status and the object."""
    with TemporaryFile("w+") as stdout, TemporaryFile("w+") as stderr:
        status = launch(home, words, stdout, stderr, **settings).wait()
        stdout.seek(0)
        stderr.seek(0)
        assert "Traceback" not in (complaints := stderr.read()), complaints
        return status, json.load(stdout)


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Server:
    def __init__(self, home, **settings):
        self.home = Path(home)
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.skills = self.home / "skills"
        self.log = self.home.with_name(f"{self.home.name}.log")
        ours, its = map(os.fdopen, os.pipe(), "rw")
        with its, self.log.open("a") as log:
            self.process = launch(home, ["serve", "--port", "0"], its, log, **settings)
        with ours:
            started = json.loads(ours.readline() or "{}")
        assert started.get("url"), (started, self.log.read_text())
        self.url, self.link = started["url"], started["link"]
        self.http = httpx.Client(
            base_url=f"{self.url}/api",
            headers={"Authorization": f"Bearer {TOKEN}"},
            timeout=120,
            trust_env=False,
        )

    def stop(self):
        self.http.close()
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def lent(self):
        """For a fixture to yield from. The test's skills go, and it must have logged no crash."""
        # Each test reads its files afresh, whatever another has read from the same bytes.
        with closing(sqlite3.connect(self.home / "dabhand.db", timeout=30)) as database, database:
            database.execute("DELETE FROM known_contents")
            database.execute("DELETE FROM decisions")
            database.execute("DELETE FROM skill_versions")
            database.execute("DELETE FROM skill_switches")
            database.execute("DELETE FROM lessons")
            database.execute("DELETE FROM preferences WHERE name = 'context.md'")
            database.execute("UPDATE libraries SET revision = revision + 1, is_on = 1")
        logged = self.log.stat().st_size
        yield self
        shutil.rmtree(self.skills, ignore_errors=True)
        assert b"Traceback" not in (news := self.log.read_bytes()[logged:]), news.decode()

    def ok(self, method, path, **options):
        response = self.http.request(method, path, **options)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def get(self, path, /, **params):
        return self.ok("GET", path, params=params)

    def post(self, path, /, **body):
        return self.ok("POST", path, json=body)

    def conversation(self, id=None):
        return Conversation(self, id or self.post("/conversations")["id"])

    def events(self, run, after=0):
        """Each event of a run as it comes, with its number."""
        headers = {"Last-Event-ID": str(after)}
        with self.http.stream("GET", f"/runs/{run}/events", headers=headers) as stream:
            event = {}
            for line in stream.iter_lines():
                if line.startswith("data:"):
                    event |= json.loads(line[5:])
                elif line.startswith("id:"):
                    event["number"] = int(line[3:])
                elif not line and event:
                    yield event
                    event = {}

    def wait_for(self, run, kind):
        return next(event for event in self.events(run) if event["type"] == kind)

    def ended(self, run):
        """The run once it is over, with its events and the files that it handed over."""
        events = list(self.events(run))
        files = {
            file["name"]: self.http.get(f"/deliveries/{file['id']}").content
            for file in self.get(f"/runs/{run}/files")
        }
        return {**self.get(f"/runs/{run}"), "events": events, "files": files}

    def question(self, run):
        """What the run asks next."""
        return eventually(lambda: self.get(f"/runs/{run}/questions"))[0]

    def answer(self, run, **answer):
        """Answers that, and gives the question."""
        question = self.question(run)
        self.post(f"/runs/{run}/questions/{question['id']}", **answer)
        return question

    def add_skill(self, name, files):
        for path, content in files.items():
            file = self.skills / name / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def import_skill(self, files, approve=True, grants=None):
        """Gives the page of the first skill among these files."""
        taken = library.take(self, library.offer(self, files), on_conflict="replace")
        assert taken["imported"], taken
        name = taken["imported"][0]["name"]
        return (
            library.publish(self, name, grants) if approve else self.get(f"/library/skills/{name}")
        )

    def write_skill(self, files, publish=False):
        """Save a draft, as the editor does. Gives its page."""
        draft = self.post("/library/skills", files=library.edits(files))
        return library.publish_draft(self, draft["key"]) if publish else draft

    def approve(self, skill):
        digest = self.get(f"/approvals/{skill}")["digest"]
        return self.ok("PUT", f"/approvals/{skill}", json={"digest": digest})

    def store_secret(self, name, value):
        self.ok("PUT", f"/secrets/{name}", json={"value": value})

    def drive(self):
        return [file["path"] for file in self.get("/drive")["files"]]


class Conversation:
    def __init__(self, server, id):
        self.server, self.id, self.path = server, id, f"/conversations/{id}"

    def upload(self, files):
        """From a folder, or a dict of paths and contents."""
        if isinstance(files, Path):
            found = (file for file in files.rglob("*") if file.is_file())
            files = {file.relative_to(files).as_posix(): file.read_bytes() for file in found}
        for path, content in files.items():
            self.server.ok("PUT", f"{self.path}/files/{quote(path)}", content=content)
        return self

    def file(self, path):
        return self.server.http.get(f"{self.path}/files/{quote(path)}").raise_for_status().content

    def paths(self):
        return [file["path"] for file in self.server.get(f"{self.path}/files")]

    def send(self, text, **more):
        return self.server.post(f"{self.path}/messages", text=text, **more)["run"]

    def ask(self, text, **more):
        return self.server.ended(self.send(text, **more))

    def run(self, skill, /, **inputs):
        started = self.server.post(f"{self.path}/workflows", skill=skill, inputs=inputs)
        return self.server.ended(started["run"])

    def try_tool(self, tool, /, **arguments):
        body = {"conversation": self.id, "arguments": arguments}
        return self.server.http.post(f"/tools/{tool}", json=body)

    def tool(self, tool, /, **arguments):
        response = self.try_tool(tool, **arguments)
        assert response.is_success, response.text
        return response.json()["result"]

    def shell(self, command, **arguments):
        return self.tool("run_shell", command=command, **arguments)

    def python(self, code, **arguments):
        return self.tool("run_python", code=code, **arguments)


def skill_md(name, description="Does a thing.", more="", body="Do the thing."):
    return f"---\nname: {name}\ndescription: {description}\n{more}\n---\n{body}\n"


def streamed_text(events):
    """The reply as the page builds it: a passage that starts again replaces its first try."""
    passages = {}
    for event in events:
        if event["type"] == "TEXT_MESSAGE_START":
            passages[event["messageId"]] = ""
        elif event["type"] == "TEXT_MESSAGE_CONTENT":
            passages[event["messageId"]] += event["delta"]
    return "\n\n".join(passages.values())


def step_titles(events):
    return [event["metadata"]["title"] for event in events if event["type"] == "TOOL_CALL_RESULT"]


def cards(events, kind):
    return [event["content"] for event in events if event.get("activityType") == kind]

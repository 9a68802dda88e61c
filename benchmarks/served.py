"""A Dabhand on a home of its own, called over HTTP as any program would."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

JOBS = Path(__file__).parent / "jobs"


@dataclass(frozen=True)
class Served:
    http: httpx.Client
    pid: int
    environment: dict[str, str]
    """With this, a command talks to it."""

    def conversation(self) -> str:
        return str(self.http.post("/conversations", json={}).json()["id"])

    def run(self, conversation: str, job: Path) -> str:
        body = {"conversation": conversation, "arguments": {"code": job.read_text()}}
        result = self.http.post("/tools/run_python", json=body).raise_for_status().json()["result"]
        return str(result["stdout"] + result["stderr"])

    def wait_until_warm(self) -> None:
        while (state := self.http.get("/status").json()["sandbox"])["warm"] < state["pool"]:
            if state["problem"]:
                sys.exit(state["problem"])
            time.sleep(0.2)

    def wait_until_indexed(self) -> None:
        while self.http.get("/health").json()["indexing"]:
            time.sleep(0.2)


@contextmanager
def served(**settings: object) -> Iterator[Served]:
    inherited = {name: v for name, v in os.environ.items() if not name.startswith("DABHAND_")}
    command = [str(Path(sys.executable).with_name("dabhand")), "serve", "--port", "0", "--json"]
    with tempfile.TemporaryDirectory() as home:
        # Left to choose, it could start building an image with this machine's own engine.
        settings = {"sandbox": "bubblewrap", **settings, "home": home, "token": "t"}
        own = {f"DABHAND_{name.upper()}": str(value) for name, value in settings.items()}
        with subprocess.Popen(command, env=inherited | own, stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout
                url = f"{json.loads(process.stdout.readline())['url']}/api"
                headers = {"Authorization": "Bearer t"}
                http = httpx.Client(base_url=url, headers=headers, timeout=900, trust_env=False)
                yield Served(http, process.pid, inherited | own)
            finally:
                process.terminate()

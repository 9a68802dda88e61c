"""The real compose.yaml, on an engine of the tests' own."""

import os
import re
import shutil
import subprocess
import sys

import httpx

from tests.harness import images
from tests.harness.dabhand import Server, eventually
from tests.harness.samples import ROOT


class Compose:
    def __init__(self, engine, **variables):
        self.engine, self.variables = engine, variables

    def __call__(self, *words):
        """What `docker compose WORDS` prints. The developer's .env and overrides are left out."""
        files = ("--file", ROOT / "compose.yaml", "--env-file", os.devnull)
        done = subprocess.run(
            ["sh", ROOT / "scripts/compose", *files, *words],
            env={
                "PATH": os.environ["PATH"],
                "HOME": os.environ["HOME"],
                **self.engine.environment,
                "DABHAND_ENGINE_SOCKET": str(self.engine.socket),
                # BuildKit asks a registry about the base image.
                "DOCKER_BUILDKIT": "0",
                **self.variables,
            },
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def up(self):
        self("up", "--detach", "--wait")
        return ComposedServer(self)


class ComposedServer(Server):
    """Reached as its user would reach it: by the link in its log and the token in its volume."""

    def __init__(self, compose):
        self.link = eventually(lambda: re.search(r"http://\S+code=\w+", compose("logs")))[0]
        self.url = self.link.partition("/api/")[0]
        self.token = compose("exec", "--user", "dabhand", "dabhand", "cat", "token").strip()
        self.http = httpx.Client(
            base_url=f"{self.url}/api",
            headers={"Authorization": f"Bearer {self.token}"},
            timeout=900,
            trust_env=False,
        )


def stand_in_for_the_python_image(engine):
    """Puts our base under the official image's name, with all that the server's build downloads."""
    (official,) = {
        re.search(r"^ARG BASE=(\S+)", (folder / "Dockerfile").read_text(), re.MULTILINE)[1]
        for folder in (ROOT, ROOT / "sandbox-images/python")
    }
    pins = [ROOT / "requirements/run.txt", ROOT / "requirements/node.txt"]
    page = [ROOT / "frontend/package.json", ROOT / "frontend/package-lock.json"]

    def download(folder):
        lines = [line for file in pins for line in file.read_text().splitlines()]
        images.download_wheels(folder / "files/wheelhouse", lines, "--no-deps")
        images.download_wheels(folder / "files/wheelhouse", ["hatchling"])
        for file in page:
            shutil.copy(file, folder)
        _npm(folder, "ci", "--ignore-scripts", "--no-audit", "--cache", "files/root/.npm")
        shutil.rmtree(folder / "node_modules")
        # npm's cache is keyed by the registry that filled it.
        registry = _npm(folder, "config", "get", "registry")
        (folder / "files/root/.npmrc").write_text(f"offline=true\nregistry={registry}")
        (folder / "Dockerfile").write_text(f"FROM {images.BASE}\nCOPY files /\n")

    images.build(engine.client, images.cached("downloads", pins + page, download), official)


def _npm(folder, *words):
    environment = {**os.environ, "PYTHON": sys.executable}
    command = ["sh", ROOT / "scripts/npm", *words]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)

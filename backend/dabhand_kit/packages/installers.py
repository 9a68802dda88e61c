"""pip and npm, each filling its folder of a layer."""

import os
import re
import shutil
import subprocess
import sys
import time
import venv
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from dabhand_kit.packages.causes import TOO_SLOW, Failure, npm_failure, pip_failure
from dabhand_kit.worker.layer import NODE_MODULES, PYTHON, VENV

_MOST_SAID_BYTES = 200_000


class Bench:
    """Where they work, by one deadline."""

    def __init__(self, folder: Path, seconds: float) -> None:
        self.folder = folder
        self._deadline = time.monotonic() + seconds
        # Whatever the image says of indexes, and even an index on the server's own machine.
        theirs = ("pip_", "npm_config_", "no_proxy", "node_options", "pythonpath")
        kept = {k: v for k, v in os.environ.items() if not k.lower().startswith(theirs)}
        self._environment = kept | {"HOME": str(folder), "TMPDIR": str(folder)}

    def complaint(self, command: Sequence[str | Path], **settings: str) -> str | None:
        """What the command said, if it failed."""
        if (left := self._deadline - time.monotonic()) <= 0:
            return TOO_SLOW
        with (self.folder / "said").open("w+b") as said:
            try:
                done = subprocess.run(
                    command,
                    stdout=said,
                    stderr=said,
                    timeout=left,
                    cwd=self.folder,
                    env=self._environment | settings,
                )
            except subprocess.TimeoutExpired:
                return TOO_SLOW
            said.seek(max(said.seek(0, os.SEEK_END) - _MOST_SAID_BYTES, 0))
            return said.read().decode(errors="replace") if done.returncode else None


class Pip:
    """Its folder is a virtual environment, so what the image has is seen, and never changed."""

    def __init__(self, bench: Bench, index: str, met: Sequence[str]) -> None:
        self._bench = bench
        self._index = index
        self._installed = list(met)
        venv.create(VENV, symlinks=True)
        [self._own] = VENV.glob("lib/*/site-packages")
        images = [folder for folder in sys.path if folder.endswith("-packages")]
        (self._own / "image.pth").write_text("".join(f"{folder}\n" for folder in images))

    def has(self, requirement: str) -> bool:
        """A name that came from an import may be only a module of another package."""
        module = requirement.replace("-", "_")
        return any(one.name.partition(".")[0].lower() == module for one in self._own.iterdir())

    def install(self, requirements: Sequence[str]) -> Failure | None:
        # Those before are named again, so that their versions hold.
        wanted = [*self._installed, *requirements]
        before = set(self._own.iterdir())
        said = self._bench.complaint(
            [PYTHON, "-Pm", "pip", "install", "--prefer-binary", "--", *wanted],
            PIP_PROGRESS_BAR="off",
            PIP_CONFIG_FILE=os.devnull,
            PIP_INDEX_URL=self._index,
            PIP_TRUSTED_HOST=urlsplit(self._index).netloc,
            PIP_DISABLE_PIP_VERSION_CHECK="1",
            PIP_NO_CACHE_DIR="1",
            PIP_NO_INPUT="1",
            PIP_RETRIES="1",
            PIP_TIMEOUT="120",
        )
        if said is None:
            self._installed = wanted
            return None
        for unfinished in set(self._own.iterdir()) - before:
            shutil.rmtree(unfinished) if unfinished.is_dir() else unfinished.unlink()
        return pip_failure(said, requirements)

    def finish(self) -> Failure | None:
        if not any(self._own.glob("*.dist-info")):
            shutil.rmtree(VENV / "bin")  # The warm worker will do, then.
        return None


class Npm:
    def __init__(self, bench: Bench, index: str) -> None:
        self._bench = bench
        self._index = index
        (bench.folder / "package.json").write_text("{}")

    def has(self, requirement: str) -> bool:
        return (self._bench.folder / "node_modules" / requirement).is_dir()

    def install(self, requirements: Sequence[str]) -> Failure | None:
        if not shutil.which("npm"):
            return Failure(requirements[0], "this sandbox has no npm")
        said = self._npm("install", "--ignore-scripts", "--", *requirements)
        return None if said is None else npm_failure(said, requirements)

    def finish(self) -> Failure | None:
        """Install scripts come last, since many only download what can be done without."""
        if not (made := self._bench.folder / "node_modules").is_dir():
            return None
        has_scripts = "hasInstallScript" in (made.parent / "package-lock.json").read_text()
        said = self._npm("rebuild") if has_scripts else None
        shutil.copytree(
            made, NODE_MODULES, symlinks=True, dirs_exist_ok=True, copy_function=shutil.move
        )
        if said is None:
            return None
        culprit = re.search(r" path \S*node_modules/(\S+)", said)
        return Failure(culprit[1] if culprit else "A package", "its install script failed")

    def _npm(self, *words: str) -> str | None:
        return self._bench.complaint(
            ["npm", *words],
            npm_config_registry=self._index,
            npm_config_audit="false",
            npm_config_fund="false",
            npm_config_update_notifier="false",
            npm_config_fetch_retries="1",
            npm_config_fetch_retry_mintimeout="200",
        )

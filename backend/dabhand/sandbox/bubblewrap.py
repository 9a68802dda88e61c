"""Sandboxes made of Linux namespaces, which run the server's own Python."""

import asyncio
import itertools
import math
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import dabhand_kit
from dabhand.conversations.paths import WORKING_FOLDER
from dabhand.errors import BadInput
from dabhand.sandbox import host_python
from dabhand.sandbox.cgroups import Cgroup
from dabhand.sandbox.protocol import (
    ENVIRONMENT,
    KIT_FOLDER,
    OUR_IMAGES,
    SKILLS_FOLDER,
    Bundle,
    Limit,
    Limits,
    NoSandbox,
    Shape,
)
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import threaded
from dabhand.storage.home import Home
from dabhand.wording import last_line
from dabhand_kit.worker.frames import LAYER_FOLDERS

_INSTALL = {
    "apt-get": "sudo apt-get install bubblewrap",
    "dnf": "sudo dnf install bubblewrap",
    "pacman": "sudo pacman -S bubblewrap",
    "zypper": "sudo zypper install bubblewrap",
}


class Bubblewrap:
    name = "bubblewrap"
    image: str | None = None

    def __init__(self, home: Home, blobs: Blobs, configured_image: str) -> None:
        self._configured_image = configured_image
        self._blobs = blobs
        self._prefix = f"dabhand-{home.identity}-"
        self._shelves = home.folder / "sandboxes"
        self._cpus = itertools.count()
        self._bound: set[str] | None = None
        self._is_recent = True
        shutil.rmtree(self._shelves, ignore_errors=True)
        self._shelves.mkdir()
        Cgroup.sweep(self._prefix)

    async def start(self, shape: Shape) -> "BubblewrapCell":
        if shape.image and shape.image not in OUR_IMAGES:
            raise BadInput(
                f"This skill runs in the image {shape.image}, and bubblewrap runs no images. "
                "It needs a server whose sandbox is Docker, gVisor or Podman."
            )
        limits, program = shape.limits, _find_program()
        self._is_recent = await asyncio.to_thread(_is_recent, program)
        shelf = Path(tempfile.mkdtemp(prefix=self._prefix, dir=self._shelves))
        # `bwrap` waits for its options on this pipe, so it joins the cgroup before it forks.
        options, feed = os.pipe()
        with os.fdopen(options, "rb"), os.fdopen(feed, "wb") as feeding:
            process = await asyncio.create_subprocess_exec(
                *(program, "--args", str(options), sys.executable, "-sPm", "dabhand_kit.worker"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                pass_fds=[options],
                env={},
                start_new_session=True,
            )
            cgroup = Cgroup.create(shelf.name, limits)
            self._bound = cgroup.admit(process.pid)
            if "cpu" not in self._bound:
                self._pin(process.pid, math.ceil(limits.cpus))
            feeding.write(
                b"".join(
                    os.fsencode(word) + b"\0" for word in _options(shelf, limits, self._is_recent)
                )
            )
        return BubblewrapCell(process, cgroup, shelf, self._blobs)

    def advice(self, complaint: str) -> str:
        if complaint.startswith("bwrap:"):
            remedy = (
                "This system does not let it make user namespaces. On Ubuntu 24.04 or later it "
                "needs an AppArmor profile, and it cannot run inside an ordinary container: "
                "see docs/troubleshooting.md."
            )
        else:
            remedy = "Install Dabhand again, with `make install` in a checkout."
        return f"The bubblewrap sandbox would not start ({complaint or 'no answer'}). {remedy}"

    def caveats(self) -> list[str]:
        weaker = {
            "memory": "memory is capped for each process, and their total is only watched",
            "cpu": "code is pinned to its CPUs, but could unpin itself",
        }
        missing = [] if self._bound is None else [n for n in weaker if n not in self._bound]
        caveats = [f"With no {name} cgroup for this user, {weaker[name]}." for name in missing]
        if self._configured_image != "standard":
            caveats.append(f"It runs no images, so {self._configured_image} is not used.")
        if not self._is_recent:
            caveats.append(
                "Before version 0.8, disk use is only watched and code can make namespaces."
            )
        return caveats

    def _pin(self, pid: int, count: int) -> None:
        cpus = sorted(os.sched_getaffinity(0))
        with suppress(OSError):
            os.sched_setaffinity(pid, {cpus[next(self._cpus) % len(cpus)] for _ in range(count)})


class BubblewrapCell:
    counts_alone = True

    def __init__(
        self, process: asyncio.subprocess.Process, cgroup: Cgroup, shelf: Path, blobs: Blobs
    ) -> None:
        assert process.stdin and process.stdout and process.stderr
        self._reader, self.writer = process.stdout, process.stdin
        self._complaints = process.stderr
        self._process = process
        self._cgroup = cgroup
        self._shelf = shelf
        self._blobs = blobs

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    async def read(self, size: int) -> bytes:
        return await self._reader.readexactly(size)

    @threaded
    def shelve(self, bundle: Bundle) -> None:
        folder = self._shelf / bundle.name
        shutil.rmtree(folder, ignore_errors=True)
        for path, blob in bundle.files.items():
            file = folder / bundle.from_root(path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(self._blobs.read(blob))
            file.chmod(0o755 if path in bundle.executable else 0o644)

    async def limit_met(self, exit_code: int) -> Limit | None:
        return self._cgroup.limit_met()

    async def close(self) -> str:
        with suppress(ProcessLookupError):
            self._process.kill()
        self.writer.close()
        # asyncio reports the end only once both pipes have been read dry.
        complaints, _ = await asyncio.gather(self._complaints.read(), self._reader.read())
        await self._process.wait()
        await asyncio.to_thread(self._cgroup.remove)
        shutil.rmtree(self._shelf, ignore_errors=True)
        return last_line(complaints.decode(errors="replace"))[:300]


def _find_program() -> str:
    if sys.platform != "linux":
        raise NoSandbox(
            "Code runs in a bubblewrap sandbox, which needs Linux. "
            "Run Dabhand in a Linux virtual machine, or in WSL2 on Windows."
        )
    if program := shutil.which("bwrap"):
        return program
    commands = (command for tool, command in _INSTALL.items() if shutil.which(tool))
    raise NoSandbox(
        "There is no sandbox to read files and run code in. "
        f"Install bubblewrap, then try again: {next(commands, _INSTALL['apt-get'])}"
    )


@cache
def _is_recent(program: str) -> bool:
    """Ubuntu 22.04 has a version from before `--size` and `--disable-userns`."""
    return b"--disable-userns" in subprocess.run([program, "--help"], capture_output=True).stdout


def _options(shelf: Path, limits: Limits, is_recent: bool) -> list[str]:
    def tmpfs(folder: str, size: int) -> list[str]:
        return [*(["--size", str(size)] if is_recent else []), "--tmpfs", folder]

    layered = LAYER_FOLDERS if limits.layer_bytes else ()
    environment = {
        **ENVIRONMENT,
        "PATH": host_python.PATH,
        "PYTHONPATH": ":".join([KIT_FOLDER, *host_python.user_packages()]),
        # LibreOffice would look for its profile by way of /etc/passwd, and there is none.
        "UserInstallation": "file:///tmp/.libreoffice",
    }
    return [
        *("--unshare-all", "--unshare-user", "--cap-drop", "ALL"),
        *(["--disable-userns"] if is_recent else []),
        *("--uid", "1000", "--gid", "1000", "--hostname", "sandbox"),
        *("--as-pid-1", "--new-session", "--die-with-parent"),
        *("--proc", "/proc", "--dev", "/dev"),
        *tmpfs("/dev/shm", limits.scratch_bytes),
        *tmpfs("/tmp", limits.scratch_bytes),
        *tmpfs(WORKING_FOLDER, limits.disk_bytes),
        *(word for folder in layered for word in tmpfs(folder, limits.layer_bytes)),
        *host_python.mounts(),
        *("--ro-bind", dabhand_kit.__path__[0], f"{KIT_FOLDER}/dabhand_kit"),
        *("--ro-bind", str(shelf), SKILLS_FOLDER),
        *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", WORKING_FOLDER),
        *(word for name, value in environment.items() for word in ("--setenv", name, value)),
    ]

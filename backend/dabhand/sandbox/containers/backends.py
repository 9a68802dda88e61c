"""The three container back ends, which differ only in a few of a container's options."""

import asyncio
import io
import uuid
import zipfile
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import dabhand_kit
from dabhand.conversations.paths import WORKING_FOLDER
from dabhand.sandbox.containers.cell import Attached, ContainerCell
from dabhand.sandbox.containers.engines import Engine, remove_container
from dabhand.sandbox.containers.images import Images
from dabhand.sandbox.protocol import (
    ENVIRONMENT,
    KIT_FOLDER,
    MB,
    MOST_BUNDLE_BYTES,
    SKILLS_FOLDER,
    Limits,
    NoSandbox,
    Shape,
)
from dabhand.storage.blobs import Blobs
from dabhand_kit.worker.frames import LAYER_FOLDERS

if TYPE_CHECKING:
    from docker import DockerClient

_USER = 65532
"""No one's on a host, unlike 1000."""
_KIT = Path(dabhand_kit.__file__).parent
_ENFORCED_BY = {
    "MemoryLimit": ("mem_limit", "memory is capped for each process, and their total only watched"),
    "SwapLimit": ("memswap_limit", "code that is short of memory may use swap"),
    "PidsLimit": ("pids_limit", "the number of processes is only watched"),
    "CpuCfsQuota": ("nano_cpus", "code may use every CPU"),
}
"""By the key in the engine's `info`: the option that it allows, and what follows without it."""


class Docker:
    name = "docker"
    counts_alone = False

    def __init__(self, engine: Engine, images: Images, blobs: Blobs) -> None:
        self._engine = engine
        self._images = images
        self._blobs = blobs
        self._info: dict[str, Any] = {}
        self.image: str | None = None

    async def start(self, shape: Shape) -> ContainerCell:
        connection = await self._engine.connect()
        self._info = connection.info
        options = self._options(shape.limits)
        if shape.image:
            image = await self._images.named(shape.image)
        else:
            image = self.image = await self._images.usual()
        name = options["name"]
        creating = asyncio.create_task(self._engine.call(partial(_create, image, options)))
        try:
            await asyncio.shield(creating)
            writer = await connection.attach(name, reader := Attached())
        except BaseException as error:
            await asyncio.gather(creating, return_exceptions=True)
            with suppress(NoSandbox):
                await self._engine.call(lambda client: remove_container(client, name))
            if isinstance(error, OSError | EOFError):
                raise NoSandbox(self.advice(f"it ended at once: {error}")) from None
            raise
        writer.write(_kit())
        return ContainerCell(self._engine, name, (reader, writer), self._blobs, self.counts_alone)

    def advice(self, complaint: str) -> str:
        return (
            f"The {self.name} sandbox would not start ({complaint or 'no answer'}). "
            "Its image needs Python 3.11 or later, as `python3`."
        )

    def caveats(self) -> list[str]:
        caveats = [
            f"{self._engine.title} lacks a cgroup controller here, so {consequence}."
            for key, (_, consequence) in _ENFORCED_BY.items()
            if not self._enforces(key)
        ]
        filters = [one for one in self._info.get("SecurityOptions") or [] if "seccomp" in one]
        if not filters or "unconfined" in filters[0]:
            caveats.append(f"{self._engine.title} filters no system calls here.")
        if why := self._images.why_ours:
            caveats.append(f"{why} Dabhand's own is used in its place.")
        return caveats

    def _enforces(self, key: str) -> bool:
        return bool(self._info.get(key) and (key != "SwapLimit" or self._info.get("MemoryLimit")))

    def _options(self, limits: Limits) -> dict[str, Any]:
        sizes = {
            WORKING_FOLDER: limits.disk_bytes,
            "/tmp": limits.scratch_bytes,
            SKILLS_FOLDER: MOST_BUNDLE_BYTES + 16 * MB,
            KIT_FOLDER: 16 * MB,
            **dict.fromkeys(LAYER_FOLDERS if limits.layer_bytes else (), limits.layer_bytes),
        }
        options = {
            "name": f"dabhand-{uuid.uuid4().hex[:16]}",
            "labels": self._engine.labels,
            "entrypoint": ["python3", "-sc", (_KIT / "worker/boot.py").read_text("utf-8")],
            "command": [KIT_FOLDER, WORKING_FOLDER],
            "environment": dict(ENVIRONMENT),
            "use_config_proxy": False,
            "hostname": "sandbox",
            "working_dir": "/",
            "user": f"{_USER}:{_USER}",
            "read_only": True,
            "cap_drop": ["ALL"],
            "security_opt": ["no-new-privileges"],
            "network_mode": "none",
            "ipc_mode": "private",
            "tmpfs": {folder: self._tmpfs(size) for folder, size in sizes.items()},
            "shm_size": limits.scratch_bytes,
            # The worker must be the first process, and its output may hold secrets.
            "init": False,
            "healthcheck": {"test": ["NONE"]},
            "log_config": {"type": "none"},
            # Together these close its input when the server goes, and then the worker ends.
            "stdin_open": True,
            "detach": False,
            "tty": False,
        }
        bounds = self._bounds(limits)
        return options | {
            name: bounds[name] for key, (name, _) in _ENFORCED_BY.items() if self._enforces(key)
        }

    def _bounds(self, limits: Limits) -> dict[str, int]:
        return {
            "mem_limit": limits.total_bytes,
            "memswap_limit": limits.total_bytes,
            "pids_limit": limits.total_processes,
            "nano_cpus": int(min(limits.cpus, self._info["NCPU"]) * 1e9),
        }

    def _tmpfs(self, size: int) -> str:
        return f"rw,exec,nosuid,nodev,size={size},mode=0755,uid={_USER},gid={_USER}"


class Gvisor(Docker):
    name = "gvisor"
    counts_alone = True

    def _options(self, limits: Limits) -> dict[str, Any]:
        if "runsc" not in (self._info.get("Runtimes") or {}):
            raise NoSandbox("Docker has no runtime called runsc. See docs/deployment.md.")
        return super()._options(limits) | {"runtime": "runsc"}

    def _bounds(self, limits: Limits) -> dict[str, int]:
        # On the host these count gVisor's own threads, and it dies if it cannot start one.
        return super()._bounds(limits) | {"pids_limit": 8 * limits.processes + 256}


class Podman(Docker):
    name = "podman"

    def _options(self, limits: Limits) -> dict[str, Any]:
        # Its defaults are higher than some hosts let it set.
        most = {"nofile": 4096, "nproc": 8192}
        ulimits = [{"Name": name, "Soft": value, "Hard": value} for name, value in most.items()]
        options: dict[str, Any] = super()._options(limits) | {"ulimits": ulimits}
        # Unasked, it would pass on the host's proxies and add a writable folder of any size.
        proxies = [f"{kind}_proxy" for kind in ("http", "https", "ftp", "no")]
        options["environment"] |= dict.fromkeys([*proxies, *map(str.upper, proxies)], "")
        options["tmpfs"]["/var/tmp"] = "ro,size=4096,notmpcopyup"
        return options

    def _tmpfs(self, size: int) -> str:
        return f"rw,exec,nosuid,nodev,size={size},mode=0755,U"


def _create(image: str, options: dict[str, Any], client: "DockerClient") -> None:
    from llm_sandbox.docker import SandboxDockerSession

    SandboxDockerSession(
        client, image, runtime_configs=options, skip_environment_setup=True, keep_template=True
    ).open()


@cache
def _kit() -> bytes:
    """As `dabhand_kit.worker.boot` takes it."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for file in sorted(_KIT.rglob("*")):
            if file.suffix in (".py", ".cjs", ".toml"):
                archive.writestr(file.relative_to(_KIT.parent).as_posix(), file.read_bytes())
    return b"%d\n%b" % (packed.tell(), packed.getvalue())

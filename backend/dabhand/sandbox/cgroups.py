"""The kernel's own limits on a group of processes, where this user may set them."""

import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Self

from dabhand.sandbox.protocol import Limit, Limits

_ROOT = Path("/sys/fs/cgroup")
_CPU_PERIOD_MICROSECONDS = 100_000


class Cgroup:
    def __init__(self, folders: dict[str, Path]) -> None:
        self._folders = folders
        self._counts: dict[Limit, int] = {"memory": 0, "processes": 0}

    @classmethod
    def create(cls, name: str, limits: Limits) -> Self:
        """Set as many of the limits as this host allows, which may be none."""
        wanted = {controller: parent / name for controller, parent in _parents().items()}
        folders = {}
        for controller, folder in wanted.items():
            with suppress(OSError):
                folder.mkdir(exist_ok=True)
            if _limit(folder, controller, limits):
                folders[controller] = folder
        for unused in {*wanted.values()} - {*folders.values()}:
            _remove(unused)
        return cls(folders)

    @staticmethod
    def sweep(prefix: str) -> None:
        """Remove the empty groups that a killed server left."""
        for parent in set(_parents().values()):
            for folder in parent.glob(f"{prefix}*"):
                _remove(folder)

    def admit(self, pid: int) -> set[str]:
        """Put a process in the group. Give the controllers that now bind it."""
        bound = set()
        for controller, folder in self._folders.items():
            with suppress(OSError):
                (folder / "cgroup.procs").write_text(str(pid))
                bound.add(controller)
        return bound

    def limit_met(self) -> Limit | None:
        """One that has been enforced since this was last asked."""
        before = self._counts
        self._counts = {
            "memory": self._count("memory", "oom_kill", "memory.events", "memory.oom_control"),
            "processes": self._count("pids", "max", "pids.events"),
        }
        return next((limit for limit, count in self._counts.items() if count > before[limit]), None)

    def remove(self) -> None:
        for folder in set(self._folders.values()):
            _remove(folder, attempts=100)

    def _count(self, controller: str, counter: str, *files: str) -> int:
        for file in files:
            with suppress(OSError, KeyError):
                words = (self._folders[controller] / file).read_text().split()
                return int(dict(pairwise(words))[counter])
        return 0


def _parents() -> dict[str, Path]:
    """Where to make a group for each controller."""
    try:
        lines = Path("/proc/self/cgroup").read_text().splitlines()
    except OSError:
        return {}
    own: dict[str, str] = {}
    for _, controllers, path in (line.split(":", 2) for line in lines):
        own |= dict.fromkeys(controllers.split(","), path.lstrip("/"))
    wanted = ("memory", "pids", "cpu")
    if (_ROOT / "cgroup.controllers").exists():
        # In version 2 a group that holds processes cannot limit its children, so go beside it.
        return dict.fromkeys(wanted, _ROOT / Path(own.get("", "")).parent)
    return {name: _ROOT / name / own[name] for name in wanted if name in own}


def _limit(folder: Path, controller: str, limits: Limits) -> bool:
    memory, quota = limits.total_bytes, int(limits.cpus * _CPU_PERIOD_MICROSECONDS)
    spellings = {
        "memory": {"memory.max": memory, "memory.limit_in_bytes": memory},
        "pids": {"pids.max": limits.total_processes},
        "cpu": {"cpu.max": quota, "cpu.cfs_quota_us": quota},
    }
    for file, value in spellings[controller].items():
        with suppress(OSError), (folder / file).open("r+") as setting:
            setting.write(str(value))
            setting.flush()
            return True
    return False


def _remove(folder: Path, attempts: int = 1) -> None:
    """A group stays busy for a moment after its last process is killed."""
    for attempt in range(attempts):
        time.sleep(0.02 if attempt else 0)
        with suppress(OSError):
            folder.rmdir()
        if not folder.exists():
            return

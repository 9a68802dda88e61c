"""Telling which limit a call has met."""

import os
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

from dabhand_kit.worker.frames import Header

_SIGNS = {
    "memory": ("MemoryError", "Cannot allocate memory", "bad_alloc", "out of memory"),
    "processes": ("Resource temporarily unavailable", "can't start new thread", "Cannot fork"),
}


def other_processes() -> list[str]:
    return [name for name in os.listdir("/proc") if name.isdigit() and name != "1"]  # noqa: PTH208


def exceeded(limits: Header) -> str | None:
    """Limits on all of a call's processes together, which no rlimit gives."""
    pids = other_processes()
    if len(pids) > limits["processes"]:
        return "processes"
    if disk_is_full(limits):
        return "disk"
    return "memory" if _use_more_than(limits["memory_bytes"], pids) else None


@cache
def idle_bytes() -> int | None:
    """Under gVisor alone, what the warm sandbox holds. It is settled after each warming.

    gVisor does not say what each process shares, but its `meminfo` is the sandbox's own.
    """
    return None if _total(["self"], "status", "RssAnon:") else _held_by_processes()


def _held_by_processes() -> int:
    """gVisor counts files among its anonymous pages."""
    return _total([""], "meminfo", "AnonPages:") - _total([""], "meminfo", "Shmem:")


def _use_more_than(most: int, pids: list[str]) -> bool:
    if (idle := idle_bytes()) is not None:
        return _held_by_processes() - idle > most
    # Forked processes share most of their pages. Counting shares is slow, so it comes second.
    return (
        _total(pids, "status", "RssAnon:", "RssShmem:") > most
        and _total(pids, "smaps_rollup", "Pss_Anon:", "Pss_Shmem:") > most
    )


def reserved_bytes() -> int:
    """What the warm libraries have mapped and not touched, which `RLIMIT_DATA` counts as used."""
    return max(_total(["self"], "status", "VmData:") - _total(["self"], "status", "RssAnon:"), 0)


def disk_is_full(limits: Header) -> bool:
    scratch = limits["scratch_bytes"]
    for folder, most in ((".", limits["disk_bytes"]), ("/tmp", scratch), ("/dev/shm", scratch)):
        usage = shutil.disk_usage(folder)
        if usage.used >= most or not usage.free:
            return True
    return False


def blamed_by(stderr: str) -> str | None:
    """The limit that a failed program's last line complains of."""
    last_line = stderr.strip().rpartition("\n")[2]
    met = (limit for limit, signs in _SIGNS.items() if any(sign in last_line for sign in signs))
    return next(met, None)


def _total(pids: list[str], file: str, *names: str) -> int:
    kilobytes = 0
    for pid in pids:
        with suppress(OSError):
            lines = Path("/proc", pid, file).read_text(errors="replace").splitlines()
            kilobytes += sum(int(line.split()[1]) for line in lines if line.startswith(names))
    return kilobytes * 1024

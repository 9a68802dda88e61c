"""What a call's processes have used, as the kernel counts it."""

import os
import resource
from dataclasses import dataclass


@dataclass
class Cost:
    cpu_seconds: float = 0
    peak_bytes: int = 0
    """Of the largest one, with the libraries that it inherited."""

    def add(self, cpu_seconds: float, peak_bytes: int) -> None:
        self.cpu_seconds += cpu_seconds
        self.peak_bytes = max(self.peak_bytes, peak_bytes)

    def bury(self, pid: int) -> int:
        """Wait for a process, or with -1 for any, and give its wait status."""
        _, status, used = os.wait4(pid, 0)
        self.add(*_figures(used))
        return status


def own_cost() -> Cost:
    """This process's, and that of those it has waited for."""
    cost = Cost()
    for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN):
        cost.add(*_figures(resource.getrusage(whose)))
    return cost


def _figures(used: resource.struct_rusage) -> tuple[float, int]:
    return used.ru_utime + used.ru_stime, used.ru_maxrss * 1024

"""Timing several ways to do one job in turn, so that all meet the same load."""

import sys
import time
from collections.abc import Callable, Sequence

Way = Callable[[], str]
"""Does the job, and gives what it printed."""


def milliseconds(way: Way) -> float:
    start = time.perf_counter()
    way()
    return 1000 * (time.perf_counter() - start)


def in_turn(ways: Sequence[Way], rounds: int, pause: float) -> list[list[float]]:
    """Each way's times, after one round to check that they print the same.

    The pause keeps what one does after it has answered from slowing the next.
    """
    if len(printed := {way() for way in ways}) > 1:
        sys.exit(f"The ways disagree: {printed}")
    times: list[list[float]] = [[] for _ in ways]
    for _ in range(rounds):
        for way, its_times in zip(ways, times, strict=True):
            time.sleep(pause)
            its_times.append(milliseconds(way))
    return times

"""Each back end's speed and memory, and Docker's beside llm-sandbox's warm pool.

Both use the same engine and image. It exits with 1 if a target is missed.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import mean, median, quantiles

from docker import DockerClient

from dabhand.sandbox.containers.connection import Connection
from served import JOBS, Served, served
from their_pool import image_for_both, their_pool
from timing import Way, in_turn, milliseconds

TARGETS = {"calc": 15, "report": 6}
_POOL, _BURST, _NEW_CONVERSATIONS = 2, 20, 7


def spread(times: list[float]) -> str:
    return (
        f"p50 {median(times):6.0f} ms  p95 {quantiles(times, n=20, method='inclusive')[-1]:6.0f} ms"
    )


def client_for(backend: str) -> DockerClient | None:
    if backend == "podman":
        return Connection.to("Podman", os.environ["CONTAINER_HOST"]).client
    return None if backend == "bubblewrap" else Connection.as_docker_does().client


def warm_megabytes(ours: Served, client: DockerClient | None) -> float:
    """What the engine charges a container for, less files' cache; or its processes' shares."""
    if client is None:
        return sum(map(_share_in_kilobytes, _descendants(ours.pid))) / 1024 / _POOL
    found = client.api.containers(filters={"label": "dabhand.home"})
    newest = sorted(found, key=lambda one: one["Created"])[-_POOL:]
    usages = [client.api.stats(one["Id"], stream=False)["memory_stats"] for one in newest]
    return float(
        mean(u["usage"] - u.get("stats", {}).get("inactive_file", 0) for u in usages) / 2**20
    )


def _descendants(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    direct = [int(child) for listed in lists for child in listed.read_text().split()]
    return direct + [below for child in direct for below in _descendants(child)]


def _share_in_kilobytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])


def calls(ours: Served, theirs: Callable[[Path], str] | None, jobs: Path, rounds: int) -> list[str]:
    """Gives the jobs that missed their target."""
    conversation, missed = ours.conversation(), []
    ours.run(conversation, jobs / "noop.py")
    ours.wait_until_warm()
    for job in sorted(jobs.glob("*.py")):
        ways: list[Way] = [partial(ours.run, conversation, job)]
        own, *other = in_turn([*ways, partial(theirs, job)] if theirs else ways, rounds, pause=0.5)
        (hurried,) = in_turn(ways, rounds, pause=0)
        print(f"  {job.stem:22}{spread(own)}   with no pause, p50 {median(hurried):.0f} ms")
        for times in other:
            ratio, target = median(times) / median(own), TARGETS.get(job.stem, 0)
            wanted = f" (target {target})" if target else ""
            print(f"    llm-sandbox's pool  {spread(times)}   {ratio:.1f} times as long{wanted}")
            missed += [job.stem] * (ratio < target)
    return missed


def newcomers(ours: Served, job: Path) -> None:
    def first_call() -> float:
        return milliseconds(partial(ours.run, ours.conversation(), job))

    firsts = []
    for _ in range(_NEW_CONVERSATIONS):
        ours.wait_until_warm()
        time.sleep(0.5)
        firsts.append(first_call())
    print(f"  {'first call':22}{spread(firsts)}")
    ours.wait_until_warm()
    with ThreadPoolExecutor(_BURST) as threads:
        burst = list(threads.map(lambda _: first_call(), range(_BURST)))
    print(f"  {f'burst of {_BURST}':22}{spread(burst)}   the last after {max(burst):.0f} ms")


def measure(backend: str, image: str, jobs: Path, rounds: int) -> list[str]:
    print(backend)
    client, theirs = client_for(backend), None
    with ExitStack() as stack:
        if client and backend == "docker":
            image = image_for_both(client, image)
            theirs = stack.enter_context(their_pool(client, image))
        ours = stack.enter_context(served(sandbox=backend, sandbox_image=image, sandbox_pool=_POOL))
        ours.wait_until_warm()
        print(f"  {'a warm sandbox':22}{warm_megabytes(ours, client):.0f} MB")
        missed = calls(ours, theirs, jobs, rounds)
        newcomers(ours, jobs / "calc.py")
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="?", type=Path, default=JOBS)
    parser.add_argument("--image", required=True, help="A sandbox image that the engines have.")
    parser.add_argument("--backends", default="docker,gvisor,podman,bubblewrap")
    parser.add_argument("--rounds", type=int, default=21)
    asked = parser.parse_args()
    missed = [
        job
        for backend in asked.backends.split(",")
        for job in measure(backend, asked.image, asked.jobs, asked.rounds)
    ]
    sys.exit(f"Missed the target on {', '.join(missed)}." if missed else 0)


if __name__ == "__main__":
    main()

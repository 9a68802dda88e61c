"""How much faster `POST /api/tools/run_python` is than starting a new interpreter.

Each job is run both ways in turn, so that both meet the same load. The new interpreter has no
sandbox round it, and the same packages, compiled. It exits with 1 if a target is missed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import httpx

TARGETS = {"calc": 8, "report": 4}


@contextmanager
def server(home: Path) -> Iterator[httpx.Client]:
    settings = {"DABHAND_HOME": str(home), "DABHAND_TOKEN": "t", "DABHAND_SANDBOX": "bubblewrap"}
    inherited = {name: v for name, v in os.environ.items() if not name.startswith("DABHAND_")}
    command = [str(Path(sys.executable).with_name("dabhand")), "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, env=inherited | settings, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            url = json.loads(process.stdout.readline())["url"]
            headers = {"Authorization": "Bearer t"}
            yield httpx.Client(base_url=f"{url}/api", headers=headers, timeout=60, trust_env=False)
        finally:
            process.terminate()


def in_dabhand(http: httpx.Client, conversation: str, job: Path) -> str:
    body = {"conversation": conversation, "arguments": {"code": job.read_text()}}
    result = http.post("/tools/run_python", json=body).raise_for_status().json()["result"]
    return str(result["stdout"] + result["stderr"])


def in_new_interpreter(folder: str, job: Path) -> str:
    return subprocess.check_output([sys.executable, job.resolve()], cwd=folder, text=True)


def milliseconds(ways: list[Callable[[], str]], rounds: int) -> list[float]:
    """The median time of each way, after one round to check that they print the same."""
    if len(printed := {way() for way in ways}) > 1:
        sys.exit(f"The two ways disagree: {printed}")
    times: list[list[float]] = [[] for _ in ways]
    for _ in range(rounds):
        for way, its_times in zip(ways, times, strict=True):
            start = time.perf_counter()
            way()
            its_times.append(1000 * (time.perf_counter() - start))
    return [median(its_times) for its_times in times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="?", type=Path, default=Path(__file__).parent / "jobs")
    parser.add_argument("--rounds", type=int, default=15)
    asked = parser.parse_args()
    missed = []
    with tempfile.TemporaryDirectory() as folder, server(Path(folder, "home")) as http:
        conversation = http.post("/conversations", json={}).json()["id"]
        in_dabhand(http, conversation, asked.jobs / "noop.py")
        while http.get("/status").json()["sandbox"]["warm"] < 3:
            time.sleep(0.2)
        print(f"{'job':8}{'new interpreter':>18}{'run_python':>13}{'ratio':>8}{'target':>8}")
        for job in sorted(asked.jobs.glob("*.py")):
            cold, warm = milliseconds(
                [
                    partial(in_new_interpreter, folder, job),
                    partial(in_dabhand, http, conversation, job),
                ],
                asked.rounds,
            )
            target = TARGETS.get(job.stem, 0)
            print(f"{job.stem:8}{cold:15.0f} ms{warm:10.0f} ms{cold / warm:8.1f}{target or '':>8}")
            missed += [job.stem] * (cold / warm < target)
    sys.exit(f"Missed the target on {', '.join(missed)}." if missed else 0)


if __name__ == "__main__":
    main()

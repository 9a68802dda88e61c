"""How much faster `POST /api/tools/run_python` is than starting a new interpreter.

Each job is run both ways in turn, so that both meet the same load. The new interpreter has no
sandbox round it, and the same packages, compiled. It exits with 1 if a target is missed.
"""

import argparse
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from served import JOBS, served
from timing import in_turn

TARGETS = {"calc": 8, "report": 4}


def in_new_interpreter(folder: str, job: Path) -> str:
    return subprocess.check_output([sys.executable, job.resolve()], cwd=folder, text=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="?", type=Path, default=JOBS)
    parser.add_argument("--rounds", type=int, default=15)
    asked = parser.parse_args()
    missed = []
    with tempfile.TemporaryDirectory() as folder, served() as ours:
        conversation = ours.conversation()
        ours.run(conversation, asked.jobs / "noop.py")
        ours.wait_until_warm()
        print(f"{'job':8}{'new interpreter':>18}{'run_python':>13}{'ratio':>8}{'target':>8}")
        for job in sorted(asked.jobs.glob("*.py")):
            ways = [partial(in_new_interpreter, folder, job), partial(ours.run, conversation, job)]
            cold, warm = map(median, in_turn(ways, asked.rounds, pause=0.2))
            target = TARGETS.get(job.stem, 0)
            print(f"{job.stem:8}{cold:15.0f} ms{warm:10.0f} ms{cold / warm:8.1f}{target or '':>8}")
            missed += [job.stem] * (cold / warm < target)
    sys.exit(f"Missed the target on {', '.join(missed)}." if missed else 0)


if __name__ == "__main__":
    main()

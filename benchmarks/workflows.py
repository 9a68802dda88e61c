"""What a workflow's step costs, and that ten times the steps take about ten times as long.

A run is timed over HTTP, from starting it to the end of its event stream, so compiling counts.
It exits with 1 if the target is missed.
"""

import argparse
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from served import Served, served
from timing import in_turn

FEW, MANY = 100, 1000
TARGET = 12

_LIST = "tool: list_files"
_PYTHON = 'tool: run_python args: { code: "print(1)" }'


def written_out(use: str, steps: int) -> str:
    return "\n".join(f"step s{n} {{ {use} output: v{n} }}" for n in range(steps))


def in_a_loop(use: str, how: str, steps: int) -> str:
    return f"for n in {[*range(steps)]} max {steps} {how} {{ step s {{ {use} output: v }} }}"


WORKFLOWS: dict[str, Callable[[int], str]] = {
    "list_files, written out": partial(written_out, _LIST),
    "list_files, in a loop": partial(in_a_loop, _LIST, ""),
    "run_python, written out": partial(written_out, _PYTHON),
    "run_python, in a parallel loop": partial(in_a_loop, _PYTHON, "parallel"),
}


def add(ours: Served, name: str, body: str) -> None:
    folder = Path(ours.environment["DABHAND_HOME"], "skills", name)
    folder.mkdir(parents=True)
    (folder / "SKILL.md").write_text(f"---\nname: {name}\ndescription: A benchmark.\n---\nRun it.")
    (folder / "workflow.skill").write_text(f"skill timed {{\n{body}\n}}")


def run(ours: Served, skill: str, steps: int) -> str:
    path = f"/conversations/{ours.conversation()}/workflows"
    started = ours.http.post(path, json={"skill": skill}).raise_for_status().json()["run"]
    lines = ours.http.get(f"/runs/{started}/events").text.splitlines()
    last = json.loads([line for line in lines if line.startswith("data:")][-1][5:])
    if last["type"] != "RUN_FINISHED" or sum("TOOL_CALL_RESULT" in one for one in lines) != steps:
        sys.exit(f"{skill} did not take its {steps} steps: {last}")
    return str(last["result"]["status"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds, ratios = parser.parse_args().rounds, []
    print(f"| Steps | {FEW} | {MANY:,} | Ratio | Each further step |\n|---|---|---|---|---|")
    with served(embedding_model="off") as ours:
        ours.wait_until_warm()
        for number, (title, body) in enumerate(WORKFLOWS.items()):
            names = {steps: f"timed-{number}-{steps}" for steps in (FEW, MANY)}
            for steps, name in names.items():
                add(ours, name, body(steps))
            ways = [partial(run, ours, name, steps) for steps, name in names.items()]
            few, many = map(median, in_turn(ways, rounds, pause=1))
            ratios.append(many / few)
            each = (many - few) / (MANY - FEW)
            print(
                f"| {title} | {few:,.0f} ms | {many:,.0f} ms | {many / few:.1f} | {each:.1f} ms |"
            )
    if max(ratios) > TARGET:
        sys.exit(f"{MANY:,} steps took over {TARGET} times as long as {FEW}.")


if __name__ == "__main__":
    main()

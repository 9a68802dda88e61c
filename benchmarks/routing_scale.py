"""What 10,000 skills cost over 1,000: in the prompt, in a search, and at start-up."""

import json
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

from chat import events
from dabhand import bundled
from instant_model import instant_model
from served import Served, served

_FEW, _MANY = 1000, 10_000
_ACTIONS = """approve archive audit book cancel chase check compare draft estimate export file
forecast import merge order plan price reconcile renew review schedule summarise total translate"""
_SUBJECTS = """bonuses budgets claims complaints contracts deliveries expenses grants holidays
invoices leases licences loans meetings orders payslips pensions permits quotes receipts refunds
rotas shipments tenders timesheets"""
_TEAMS = """accounts catering design export facilities fleet legal logistics marketing payroll
purchasing research retail security support training"""
_TOOL = "runtime_type: function\nentry: working_days\narguments:\n  start: string\n  end: string\n"
_BODY_WORDS = 600
_REQUESTS = 30


def _tasks() -> list[tuple[str, ...]]:
    tasks = list(product(_ACTIONS.split(), _SUBJECTS.split(), _TEAMS.split()))
    random.Random(0).shuffle(tasks)
    return [tuple(task) for task in tasks]


def _write(folder: Path, count: int) -> None:
    """They share their words, which is the hardest case for a search. One in ten is a tool."""
    files = sorted(bundled.SKILLS.glob("*/SKILL.md"))
    words = [w for file in files for w in file.read_text(encoding="utf-8").split() if w.isalpha()]
    for n, (action, subject, team) in enumerate(_tasks()[:count]):
        body = " ".join(random.Random(n).choices(words, k=_BODY_WORDS))
        (skill := folder / f"{action}-{team}-{subject}").mkdir(parents=True)
        (skill / "SKILL.md").write_text(
            f"---\nname: {skill.name}\n"
            f"description: How the {team} team likes to {action} its {subject}, step by step. "
            f"Use it when someone in {team} has {subject} to {action}, or asks how that is done.\n"
            f"triggers: [{action} {team} {subject}]\n{_TOOL * (n % 10 == 0)}---\n{body}\n",
            encoding="utf-8",
        )


def _requests() -> Iterator[str]:
    for action, subject, team in _tasks()[:_REQUESTS]:
        yield f"Please {action} last month's {subject} for the {team} team"


def _timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def _search(server: Served, request: str) -> None:
    server.http.get("/skills", params={"q": request, "limit": 8}).raise_for_status()


def _prompt_size(server: Served, request: str) -> int:
    seen = events(server, server.conversation(), request)
    return int("".join(one["delta"] for one in seen if one["type"] == "TEXT_MESSAGE_CONTENT"))


def _find_new_skill(server: Served, folder: Path, name: str) -> None:
    (folder / name).mkdir()
    (folder / name / "SKILL.md").write_text(f"---\nname: {name}\ndescription: Feeds zebras.\n---\n")
    if name not in json.dumps(server.http.get("/skills", params={"q": name, "limit": 1}).json()):
        raise SystemExit("A skill that had just been added was not found.")


def scale(settings: dict[str, object]) -> list[str]:
    """Prints a table, and gives what misses its target."""
    rows: dict[str, list[float]] = {}
    with ExitStack() as stack:
        url = stack.enter_context(instant_model(str(Path(__file__).with_name("routing_model.py"))))
        settings = settings | {"model": "openai:instant", "model_url": url, "model_key": "none"}
        servers, folders = [], []
        for count in (_FEW, _MANY):
            folders.append(folder := Path(stack.enter_context(tempfile.TemporaryDirectory())))
            _write(folder, count)
            start = time.perf_counter()
            servers.append(server := stack.enter_context(served(**settings, skills_dir=folder)))
            server.http.get("/health").raise_for_status()
            rows.setdefault("Start-up, s", []).append(time.perf_counter() - start)
            server.wait_until_indexed()
            rows.setdefault("Until indexed, s", []).append(time.perf_counter() - start)
        sizes = [[_prompt_size(one, request) for request in _requests()] for one in servers]
        rows["Largest prompt with tools, characters"] = [max(one) for one in sizes]
        # In turn, so that both meet the same load.
        for row, work in (("Search, ms", _search), ("Chat, ms", _prompt_size)):
            times = [[_timed(partial(work, one, q)) for one in servers] for q in [*_requests()] * 3]
            rows[row] = [median(one) for one in zip(*times, strict=True)]
        rows["Search for a skill just added, ms"] = [
            median(_timed(partial(_find_new_skill, *pair, f"zebra{n}")) for n in range(5))
            for pair in zip(servers, folders, strict=True)
        ]
    print(f"| | {_FEW:,} skills | {_MANY:,} skills | Ratio |\n|---|---|---|---|")
    for row, (few, many) in rows.items():
        print(f"| {row} | {few:,.1f} | {many:,.1f} | {many / few:.2f} |")
    most = {"Largest prompt with tools, characters": 1.0, "Search, ms": 3.0, "Start-up, s": 2.0}
    return [row for row, ratio in most.items() if rows[row][1] > ratio * rows[row][0]]

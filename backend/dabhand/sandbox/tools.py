"""`run_python`, `run_shell`, and the result that every way of running code shares."""

import re
from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Any, Protocol, TypeVar

from pydantic import Field, field_validator

from dabhand.accounts.caller import Grant
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import MODEL, Denial, Job, Outcome, Traffic
from dabhand.sandbox.protocol import Limit
from dabhand.sandbox.service import Sandboxes
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool
from dabhand.wording import last_line, listed, shortened

_THROWN = re.compile(r"^\w*Error\b.*", re.MULTILINE)

Seconds = Annotated[float | None, Field(gt=0, allow_inf_nan=False, description="In seconds.")]


def can_be_passed(text: str) -> bool:
    """Linux gives a program no argument or variable of over 128 KiB."""
    return "\0" not in text and len(text.encode()) <= 120_000


class Ran(Result):
    exit_code: int
    stdout: str
    stderr: str
    files: list[str]
    """Those that the code made or changed."""
    limit: Limit | None
    denied: list[Denial] = Field(default_factory=list)
    network: Traffic | None = None

    @property
    def failure(self) -> str | None:
        if self.exit_code == 0:
            return None
        cause = last_line(self.stderr)
        if cause.startswith("Node.js v"):  # Node signs off after the error and its stack.
            cause = next(reversed(_THROWN.findall(self.stderr)), cause)
        return shortened(cause, 2000) or f"The code ended with status {self.exit_code}."

    def for_model(self) -> dict[str, Any]:
        told = self.model_dump(mode="json", exclude={"denied", "network"}).items()
        return {key: value for key, value in told if value or key == "exit_code"}

    def summary(self, ran: str) -> str:
        if self.denied:
            return f"{ran}, which was refused {listed([one.target for one in self.denied], 2)}"
        if self.failure:
            return f"{ran}, which {f'met the {self.limit} limit' if self.limit else 'failed'}"
        return f"{ran}, which made {listed(self.files, 2)}" if self.files else ran


def ran(outcome: Outcome) -> Ran:
    return Ran(
        exit_code=outcome.exit_code,
        stdout=outcome.stdout,
        stderr=outcome.stderr,
        files=sorted(outcome.written),
        limit=outcome.limit,
        denied=list(outcome.denied),
        network=outcome.network,
    )


class _ByTheModel(Arguments):
    timeout: Seconds = None
    skill: str | None = None
    """A skill whose files or packages are needed. Its folder is then read-only at /skills/NAME."""


class ForSkills(Protocol):
    """Runs the code that names a skill. This package knows none."""

    async def consequences(self, run: RunContext, skill: str) -> list[str]: ...

    async def run(self, call: Call, skill: str, job: Job, timeout: float | None) -> Outcome: ...


A = TypeVar("A", bound=_ByTheModel)


class _RunsModelsCode(Tool[A, Ran]):
    grant = Grant.RUN_CODE
    permissions = ("code", "filesystem:read", "filesystem:write")
    result = Ran
    is_repeatable = True
    keeps_references = True

    def __init__(self, sandboxes: Sandboxes, for_skills: ForSkills) -> None:
        self._sandboxes = sandboxes
        self._for_skills = for_skills

    async def consequences(self, call: Call, arguments: A) -> list[str]:
        skill = arguments.skill
        return await self._for_skills.consequences(call.run, skill) if skill else []

    async def run(self, call: Call, arguments: A) -> Ran:
        job, timeout = self._job(arguments), arguments.timeout
        if arguments.skill:
            return ran(await self._for_skills.run(call, arguments.skill, job, timeout))
        job = replace(job, seconds=self._sandboxes.allowance.seconds(timeout, call.seconds))
        return ran(await self._sandboxes.run(call.run, MODEL, job))

    @abstractmethod
    def _job(self, arguments: A) -> Job: ...


class Code(_ByTheModel):
    code: str = Field(max_length=1_000_000)


class RunPython(_RunsModelsCode[Code]):
    """Run Python in a sandbox, with pandas, matplotlib, python-docx and openpyxl and no network.

    The working folder holds the conversation's files, and files written there are kept.
    Variables are not kept, and only what you print comes back.

    Compute from extracted figures like this, so that each result can be traced:

        from dabhand_kit import figures
        documents = figures.load("extracted/60ceb7.json")  # the `file` that extract returned
        # Each has .file and .values, a dict by field name of Figures with a .value
        # (Decimal, date or str). A list field is a list of such dicts.
        spend = figures.total(d.values["amount"] for d in documents)
        print(spend.value, spend.ref(label="Total spend"))  # 1204.5 {{f17}}

    For rows of data (a CSV file, a sheet, an export) use figures.table, and not pandas, whose
    results cannot be traced. It takes a path (also drive/... or a.zip/b.csv), a folder or a list
    of them, and `sheet`. For a file of over 50,000 rows, pass a timeout of 120.

        t = figures.table("tickets.csv"); print(t)  # its columns, and what they hold
        t["Days"] = t["Closed"] - t["Opened"]; t["Value"] = t["Qty"] * t["Price"]
        north = t[(t["Team"] == "North") & (t["Opened"] == "2026-11")]  # or "2026-11-08"
        print(f"{north.count()} tickets cost {north['Value'].sum():,.2f}")  # {{f3}} tickets...
        for month, rows in t.groupby("Opened", per="month"):  # day, week, quarter, year
            days = rows["Days"].mean(); print(month, days.value, days.ref(".1f"))

    A column has sum, mean, median, min, max, count, nunique, isin, between, contains, isna and
    notna. t.nlargest(5, "Amount"), nsmallest and rows() give dicts of Figures; t.cell("D17") one.

    Figures take + - * / and sort. There are also figures.mean, median, count, largest, smallest
    and rank(one, among). figures.get("f3") fetches one by its id, and figures.given("20%") is a
    number that the user wrote. Any other number in a formula is marked as typed by you, so
    write a + a * rate, and let the format .1% do the * 100.
    In text, a figure becomes its reference.
    """

    name = "run_python"
    arguments = Code

    def _job(self, arguments: Code) -> Job:
        return Job("code", arguments.code)

    def doing(self, arguments: Code) -> str:
        return "Running code"

    def done(self, arguments: Code, result: Ran) -> str:
        return result.summary("Ran code")


class Command(_ByTheModel):
    command: str

    @field_validator("command")
    @classmethod
    def _can_be_passed(cls, command: str) -> str:
        if not can_be_passed(command):
            raise ValueError("it is over 120 kB or holds a NUL. Write such files with run_python")
        return command


class RunShell(_RunsModelsCode[Command]):
    """Run a bash command in the same sandbox as run_python, among the conversation's files.

    Use it where a skill gives shell commands: pass `skill`, and name that skill's files as it does.
    There is no network unless the skill's notes say so, and nothing can be installed.
    Each call starts in the working folder, and whatever it leaves running is stopped.
    """

    name = "run_shell"
    arguments = Command

    def _job(self, arguments: Command) -> Job:
        return Job("program", "bash", ["-c", arguments.command])

    def doing(self, arguments: Command) -> str:
        return "Running a command"

    def done(self, arguments: Command, result: Ran) -> str:
        return result.summary("Ran a command")

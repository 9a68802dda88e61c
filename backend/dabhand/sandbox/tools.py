"""`run_python`, and the result that every way of running code shares."""

from typing import Annotated, Any

from pydantic import Field

from dabhand.accounts.caller import Grant
from dabhand.sandbox.protocol import DEFAULT_SECONDS, MOST_SECONDS, Job, Limit, Outcome
from dabhand.sandbox.service import MODEL, FindBundle, Sandboxes
from dabhand.tools.tool import Arguments, Call, Result, Tool
from dabhand.wording import listed, shortened

Seconds = Annotated[float, Field(gt=0, le=MOST_SECONDS, description="In seconds.")]


class Ran(Result):
    exit_code: int
    stdout: str
    stderr: str
    files: list[str]
    """Those that the code made or changed."""
    limit: Limit | None

    @property
    def failure(self) -> str | None:
        if self.exit_code == 0:
            return None
        last_line = self.stderr.strip().rpartition("\n")[2]
        return shortened(last_line, 2000) or f"The code ended with status {self.exit_code}."

    def for_model(self) -> dict[str, Any]:
        told = self.model_dump(mode="json").items()
        return {key: value for key, value in told if value or key == "exit_code"}

    def summary(self, ran: str) -> str:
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
    )


class Code(Arguments):
    code: str = Field(max_length=1_000_000)
    timeout: Seconds = DEFAULT_SECONDS
    skill: str | None = None
    """A skill whose folder the code needs. It is then read-only at /skills/NAME."""


class RunPython(Tool[Code, Ran]):
    """Run Python in a sandbox, with pandas, matplotlib, python-docx and openpyxl and no network.

    The working folder holds the conversation's files, and files written there are kept.
    Variables are not kept, and only what you print comes back.

    Compute from extracted figures like this, so that each result can be traced:

        from dabhand_kit import figures
        documents = figures.load("extracted/1.json")  # the `file` that extract returned
        # Each has .file and .values, a dict by field name of Figures with a .value
        # (Decimal, date or str). A list field is a list of such dicts.
        spend = figures.total(d.values["amount"] for d in documents)
        print(spend.value, spend.ref(label="Total spend"))  # 1204.5 {{f17}}

    Figures take + - * /, and there are also figures.mean, count, largest and smallest.
    figures.get("f3") fetches one by its id.
    """

    name = "run_python"
    grant = Grant.RUN_CODE
    arguments = Code
    result = Ran

    def __init__(self, sandboxes: Sandboxes, find_bundle: FindBundle) -> None:
        self._sandboxes = sandboxes
        self._find_bundle = find_bundle

    async def run(self, call: Call, arguments: Code) -> Ran:
        bundle = await self._find_bundle(call.run, arguments.skill) if arguments.skill else None
        job = Job("code", arguments.code, seconds=arguments.timeout, bundle=bundle)
        return ran(await self._sandboxes.run(call.run, MODEL, job))

    def doing(self, arguments: Code) -> str:
        return "Running code"

    def done(self, arguments: Code, result: Ran) -> str:
        return result.summary("Ran code")

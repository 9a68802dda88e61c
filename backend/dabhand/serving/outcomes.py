"""What another agent's call came to."""

from typing import Any

from dabhand.accounts.caller import Caller
from dabhand.conversations.files import ConversationFiles
from dabhand.figures.handing.answers import fill_data
from dabhand.figures.handing.deliveries import Deliveries
from dabhand.figures.handing.tool import HandOver
from dabhand.figures.ledger.service import Ledger
from dabhand.runs.context import RunContext
from dabhand.runs.schemas import Ending
from dabhand.runs.service import Runs
from dabhand.serving.schemas import ServedFile, ServedOutcome
from dabhand.tools.call import Call
from dabhand.tools.direct import DirectCalls
from dabhand.tools.gate import Gate
from dabhand.wording import without_citation_ids
from dabhand_kit.clutter import is_clutter

_MOST_FILES = 20


class Outcomes:
    def __init__(
        self, gate: Gate, runs: Runs, files: ConversationFiles, ledger: Ledger, handed: Deliveries
    ) -> None:
        self._gate = gate
        self._runs = runs
        self._files = files
        self._ledger = ledger
        self._deliveries = handed

    async def work(self, run: RunContext, request: dict[str, Any]) -> Ending:
        """The agent has no later call in which to hand files over or fill references in."""
        call = Call(run, "1", by_model=True)
        result = await self._gate.call(call, request["tool"], request["arguments"])
        if not (result.failure or result.stops_for_review):
            files = await self._files.all(run.caller, run.conversation)
            made = [one.path for one in files if one.origin == "made" and not is_clutter(one.path)]
            for number, path in enumerate(made[:_MOST_FILES], 2):
                await self._gate.call(Call(run, str(number)), HandOver.name, {"path": path})
            if len(made) > _MOST_FILES:
                run.note("files", f"Only {_MOST_FILES} of its {len(made)} files were handed over.")
        filled = fill_data(result.model_dump(mode="json"), await self._ledger.all(run))
        return Ending("" if result.failure else "Done.", {"result": filled}, result.failure)

    async def of(self, caller: Caller, id: str) -> ServedOutcome:
        run = await self._runs.get(caller, id)
        outputs = run.outputs.get("result") if run.kind == DirectCalls.kind else run.outputs
        return ServedOutcome(
            run=run.id,
            status=run.status,
            outputs=outputs if outputs and isinstance(outputs, dict) else None,
            answer=without_citation_ids(run.answer),
            files=[
                ServedFile(
                    name=one.name,
                    size=one.size,
                    uri=f"dabhand://files/{one.id}",
                    untraced_numbers=one.untraced_count if one.checked else 0,
                )
                for one in await self._deliveries.of_run(caller, run.id)
            ],
            review=run.review,
            waiting_for=[
                " ".join(
                    [f"{one.text.rstrip('.')}{'.' * one.text[-1:].isalnum()}", *one.consequences]
                )
                for one in await self._runs.questions.open(caller, run.id)
            ],
            error=run.error,
        )

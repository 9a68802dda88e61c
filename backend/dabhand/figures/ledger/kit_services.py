"""What `dabhand_kit` asks about figures from inside a sandbox."""

from typing import Any

from dabhand.errors import BadInput
from dabhand.figures.ledger.service import Ledger
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Author
from dabhand.sandbox.service import Sandboxes
from dabhand.text import well_formed


def offer_ledger(sandboxes: Sandboxes, ledger: Ledger) -> None:
    async def record(run: RunContext, author: Author, request: dict[str, Any]) -> str:
        match well_formed(request):
            case {"formula": list(formula), "label": str(label)}:
                return (await ledger.compute(run, formula, label, not author.skill)).id
        raise BadInput("A figure needs a formula, and its label must be text.")

    async def get(run: RunContext, _: Author, request: dict[str, Any]) -> dict[str, str]:
        id = str(request.get("id"))
        return (await ledger.get(run, [id]))[id].for_kit()

    sandboxes.offer("figures.record", record)
    sandboxes.offer("figures.get", get)

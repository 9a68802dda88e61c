"""What `dabhand_kit` asks about figures from inside a sandbox."""

from pydantic import BaseModel

from dabhand.errors import NotFound
from dabhand.figures.ledger.asking import offer
from dabhand.figures.ledger.calculator import Calculator, Wanted
from dabhand.figures.ledger.constants import Constants
from dabhand.figures.ledger.said import Said
from dabhand.figures.ledger.service import Ledger
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Asker
from dabhand.sandbox.service import Sandboxes
from dabhand.wording import shortened
from dabhand_kit import formulas
from dabhand_kit.handing.numbers import amount

_Sent = dict[str, str]


class _Many(BaseModel):
    figures: list[Wanted]


class _Named(BaseModel):
    id: str


class _Written(BaseModel):
    number: str


class _Worded(BaseModel):
    words: str


def offer_figures(
    sandboxes: Sandboxes, ledger: Ledger, calculator: Calculator, said: Said, constants: Constants
) -> None:
    async def record(run: RunContext, asker: Asker, asked: Wanted) -> str:
        return (await calculator.record(run, asker, [asked]))[0].id

    async def record_all(run: RunContext, asker: Asker, asked: _Many) -> list[_Sent]:
        return [figure.for_kit() for figure in await calculator.record(run, asker, asked.figures)]

    async def get(run: RunContext, _: Asker, asked: _Named) -> _Sent:
        return (await ledger.get(run, [asked.id]))[asked.id].for_kit()

    async def given(run: RunContext, _: Asker, asked: _Written) -> _Sent:
        if entry := (await said.numbers(run)).get(formulas.number(amount(asked.number))):
            return (await ledger.record(run, [entry]))[0].for_kit()
        raise NotFound(
            f"The user has not written {shortened(asked.number, 40)} in this conversation. Give it "
            "as they wrote it, or ask them. A number in a file comes from extract or figures.table."
        )

    async def of_skill(run: RunContext, asker: Asker, asked: _Worded) -> _Sent:
        if entry := await constants.wording(asker, asked.words):
            return (await ledger.record(run, [entry]))[0].for_kit()
        raise NotFound(f"No skill's data has the words “{shortened(asked.words, 60)}”.")

    offer(sandboxes, "figures.of_skill", _Worded, of_skill)
    offer(sandboxes, "figures.record", Wanted, record)
    offer(sandboxes, "figures.record_all", _Many, record_all)
    offer(sandboxes, "figures.get", _Named, get)
    offer(sandboxes, "figures.given", _Written, given)

"""Answering what a run asks. It is here because only the gate can judge edited arguments."""

from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.runs.questions import Answer, Question, no_longer_open
from dabhand.runs.service import Runs
from dabhand.tools.gate import Gate


def routes(runs: Runs, gate: Gate) -> APIRouter:
    questions = runs.questions
    router = APIRouter(prefix="/runs/{id}/questions", tags=["runs"])

    @router.get("")
    async def list_questions(caller: SignedIn, id: str) -> list[Question]:
        """Those that the run is waiting on."""
        return await questions.open(caller, id)

    @router.post("/{question}", status_code=204)
    async def answer_question(caller: SignedIn, id: str, question: str, answer: Answer) -> None:
        """A refused answer leaves the question open."""
        asked = next((one for one in await questions.open(caller, id) if one.id == question), None)
        if asked is None:
            raise no_longer_open()
        answer = answer.fitted_to(asked)
        if asked.tool and answer.arguments is not None:
            conversation = (await runs.get(caller, id)).conversation
            (await gate.find(caller, asked.tool, conversation)).accept(answer.arguments)
        await questions.answer(caller, id, question, answer)

    return router

"""`llm_summarizer`."""

from pydantic import Field, RootModel

from dabhand.accounts.caller import Grant
from dabhand.errors import BadInput, NeedsOperator
from dabhand.figures.handing.answers import fill
from dabhand.figures.ledger.service import Ledger
from dabhand.models.service import Models
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool
from dabhand.web.summarising import Summariser
from dabhand_kit.references import REFERENCE


class Summarising(Arguments):
    text: str = Field(max_length=2_500_000)
    max_tokens: int = Field(500, ge=1, le=16_000)
    """The most that the summary may be. A word is about two."""
    focus: str | None = Field(None, max_length=500)
    """What the summary should dwell on, or the form or language that it should have."""


class Summary(Result, RootModel[str]):
    def for_model(self) -> str:
        return self.root


class LlmSummarizer(Tool[Summarising, Summary]):
    """Have a model summarise a text, as a step of a workflow. In a chat, write the summary
    yourself, unless a skill says to use this. Its numbers cannot be traced.
    """

    name = "llm_summarizer"
    grant = Grant.USE_TOOLS
    permissions = ("model",)
    is_independent = True
    arguments = Summarising
    result = Summary

    def __init__(self, models: Models, ledger: Ledger) -> None:
        self._models = models
        self._ledger = ledger

    async def run(self, call: Call, arguments: Summarising) -> Summary:
        run, text = call.run, arguments.text
        if not text.strip():
            raise BadInput("There is no text to summarise.")
        if not run.use_model:
            raise BadInput("llm_summarizer needs a model, and this run was told to use none.")
        if (model := await self._models.for_subagents(run)) is None:
            raise NeedsOperator(
                "llm_summarizer needs a model. Connect one on the page, or set DABHAND_MODEL."
            )
        if REFERENCE.search(text):
            text = fill(text, await self._ledger.all(run))
        summariser = Summariser(model, arguments.focus)
        summary = await summariser.summarise(text, arguments.max_tokens)
        if summariser.was_cut:
            run.note(call.id, f"The summary was cut off at {arguments.max_tokens:,} tokens.")
        # A reference would be filled in later, and pass the model's words off as a traced figure.
        return Summary(REFERENCE.sub(r"[\g<id>]", summary))

    def doing(self, arguments: Summarising) -> str:
        return "Summarising"

    def done(self, arguments: Summarising, result: Summary) -> str:
        return "Wrote a summary"

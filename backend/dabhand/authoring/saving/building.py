"""From a chat to a whole workflow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dabhand.authoring.saving.bindings import Bindings
from dabhand.authoring.saving.chat import Chat, Done
from dabhand.authoring.saving.code import CodeReader
from dabhand.authoring.saving.documents import DocumentSteps
from dabhand.authoring.saving.draft import DATES, FOLDER, MONTH, THROUGH, Draft
from dabhand.authoring.saving.endings import behind_the_answer, outputs_of, reply_of, speaker_among
from dabhand.authoring.saving.needs import Needs, names
from dabhand.authoring.saving.period import earlier_months, month_of
from dabhand.authoring.saving.sources import Sources
from dabhand.authoring.saving.steps import Steps
from dabhand.authoring.saving.texts import BY_CODE, Texts
from dabhand.errors import Conflict
from dabhand.workflows.language.syntax import (
    Block,
    Expression,
    Input,
    Reference,
    Step,
    Workflow,
    expressions_of,
    references,
    within,
)
from dabhand_kit.saved.months import Months


@dataclass(frozen=True)
class Built:
    workflow: Workflow
    """It has no name yet."""
    files: dict[str, bytes]
    original: dict[str, object]
    """The inputs that stand for the chat."""
    months: Months | None
    sources: Sources
    are_listed: bool
    kept: Sequence[Done]
    left_out: Sequence[str]
    repeated: Sequence[str]
    doubts: Sequence[str]


async def build(chat: Chat, reader: CodeReader, keep: Sequence[str]) -> Built:
    """Raises `Conflict` for a chat that cannot be repeated truthfully."""
    needs = Needs(chat, await reader.overwritten())
    kept = needs.kept(())
    if not speaker_among(kept):
        kept = needs.kept([*behind_the_answer(chat, needs)])
    months, draft, extracted = month_of(chat, kept), Draft(), await reader.extracted(kept)
    documents = DocumentSteps(chat, Sources.of(chat, kept, months), months, draft)
    _require_sources(chat, kept, documents.sources)
    bindings = Bindings(chat, months, draft, extracted)
    # A step that shows figures is followed by one that finds them, if any is wanted later.
    for typist in kept if speaker_among(kept) else [*kept, None]:
        bindings.meanings(typist)
    texts = Texts(chat, months, draft, documents, bindings, keep)
    steps = Steps(texts, reader, kept, extracted)
    for call in kept:
        await steps.add(call)
    needed, reply = {*texts.used}, reply_of(texts, kept)
    figures = bindings.settle(texts.used, needed if chat.delivered else texts.used)
    outputs = [*outputs_of(texts, kept), *figures]

    data = documents.sources.data
    # A skill that words its own answer, or `extract`'s dates, already tell if a month is empty.
    reads_itself = not (extracted or speaker_among(kept) or any(one.inner for one in kept))
    dated = await reader.places_dated(data, months.month) if months and reads_itself else []
    earlier = earlier_months(chat, kept, months, texts.used) if months and dated else {}
    back = [n for n, month in earlier.items() if await reader.places_dated(data, month)]
    opening = [*documents.opening([*_values_in(tuple(draft.body)), reply], dated, back, kept)]
    if draft.spellings:
        options: dict[str, Expression] = {
            MONTH: Reference(MONTH),
            "spellings": [*sorted(draft.spellings)],
        }
        opening.insert(0, draft.stock_step("work_out_dates", "spell", options, DATES))
    body = (*opening, *draft.body)
    used = {one.name for one in references(*_values_in(body), reply, *(x.source for x in outputs))}
    if months and MONTH in used:
        draft.ask(Input(MONTH, "month", question="Month"), months.month)
    for path in documents.sources.assets:
        draft.files[f"assets/{path}"] = await reader.content(chat.documents[path])
    order = [MONTH, THROUGH, FOLDER, *draft.inputs]
    inputs = [one for one in draft.inputs.values() if one.name in used]
    inputs.sort(key=lambda one: order.index(one.name))
    body = tuple(
        replace(x, output=None) if isinstance(x, Step) and x.output not in used else x for x in body
    )
    return Built(
        workflow=Workflow("", tuple(inputs), tuple(outputs), body, reply),
        files=draft.files,
        original={one.name: draft.original[one.name] for one in inputs},
        months=months if MONTH in used else None,
        sources=documents.sources,
        are_listed=documents.are_listed,
        kept=kept,
        left_out=[*dict.fromkeys(texts.left_out)],
        repeated=[*dict.fromkeys(texts.repeated)],
        doubts=[*dict.fromkeys(texts.doubts)],
    )


def _require_sources(chat: Chat, kept: Sequence[Done], sources: Sources) -> None:
    """A model that read the documents by eye leaves steps that give one month's report for ever."""
    is_fed = sources.data or sources.elsewhere or any(x.is_outside or x.inner for x in kept)
    looked_at = (call.text for call in chat.before(None) if call not in kept)
    if not is_fed and any(names(text, path) for text in looked_at for path in chat.documents):
        raise Conflict(
            "The model read the documents and typed in what it saw, so no step that made the "
            f"report reads them. {BY_CODE}"
        )


def _values_in(body: Block) -> list[Expression]:
    return [one for part in within(*body) for one in expressions_of(part)]

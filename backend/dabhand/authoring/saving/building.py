"""From a chat to a whole workflow."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dabhand.authoring.saving.bindings import Bindings
from dabhand.authoring.saving.chat import CODE, Chat, Done
from dabhand.authoring.saving.code import CodeReader
from dabhand.authoring.saving.documents import DocumentSteps
from dabhand.authoring.saving.draft import DATES, MONTH, Draft
from dabhand.authoring.saving.needs import Needs, ids_typed_in, own_text
from dabhand.authoring.saving.offers import taken_by
from dabhand.authoring.saving.period import month_of
from dabhand.authoring.saving.sources import Sources
from dabhand.authoring.saving.steps import Steps
from dabhand.authoring.saving.texts import Texts
from dabhand.workflows.language.syntax import (
    Block,
    Expression,
    Input,
    Output,
    Reference,
    Step,
    Workflow,
    expressions_of,
    references,
    within,
)
from dabhand_kit.references import REFERENCE
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.typed import Typed

_PICTURE = re.compile(r"!\[[^\]]*\]\(([^()]+)\)")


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


async def build(chat: Chat, reader: CodeReader, keep: Sequence[str]) -> Built:
    """Raises `Conflict` for a chat that cannot be repeated truthfully."""
    needs = Needs(chat, await reader.overwritten())
    kept = needs.kept(())
    if not _message_of(kept):
        kept = needs.kept([*_behind_the_answer(chat, needs)])
    months, draft = month_of(chat, kept), Draft()
    documents = DocumentSteps(chat, Sources.of(chat, kept, months), months, draft)
    texts = Texts(chat, months, draft, documents, Bindings(chat, months, draft), keep)
    for call in kept:  # A step that printed figures must know which of them are wanted later.
        texts.bindings.meanings(call)
    if not _message_of(kept):
        texts.bindings.meanings(None, is_needed=not chat.delivered)
    steps = Steps(texts, reader, kept)
    for call in kept:
        await steps.add(call)
    reply, outputs = _reply(texts, kept), [*_outputs(texts, kept), *texts.bindings.outputs]

    data = documents.sources.data
    reads_itself = any(one.tool in CODE for one in kept) and all(x.tool != "extract" for x in kept)
    has_rows = bool(months and reads_itself and await reader.have_month(data, months.month))
    opening = [*documents.opening([*_values_in(tuple(draft.body)), reply], has_rows)]
    if draft.spellings:
        options: dict[str, Expression] = {
            MONTH: Reference(MONTH),
            "spellings": [*sorted(draft.spellings)],
        }
        opening.insert(0, draft.stock_step("spell", "spell", options, DATES))
    body = (*opening, *draft.body)
    used = {one.name for one in references(*_values_in(body), reply, *(x.source for x in outputs))}
    if months and MONTH in used:
        draft.ask(Input(MONTH, "month", question="Month"), months.month)
    for path in documents.sources.assets:
        draft.files[f"assets/{path}"] = await reader.content(chat.documents[path])
    order = [MONTH, "folder", *draft.inputs]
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
    )


def _behind_the_answer(chat: Chat, needs: Needs) -> Iterator[Done]:
    bindings = Bindings(chat, month_of(chat, chat.before(None)[::-1]), Draft())
    for id in ids_typed_in(own_text(chat, None), chat):
        yield from filter(None, [bindings.shower(id, None)])
    yield from (one.call for one in taken_by(chat, None).values() if one.path != ("answer",))
    yield from needs.writers("\n".join(_PICTURE.findall(chat.answer)), None)


def _message_of(kept: Sequence[Done]) -> Done | None:
    """A skill's script words its own answer afresh each month, which beats the model's."""
    has_one = (
        one for one in reversed(kept) if isinstance((one.get("data") or {}).get("message"), str)
    )
    return next(has_one, None) if all(isinstance(x.get("data") or {}, dict) for x in kept) else None


def _reply(texts: Texts, kept: Sequence[Done]) -> Expression:
    if call := _message_of(kept):
        return _part_of(texts, call, "data", "message")
    typed = Typed(texts.known(None))
    lines = texts.chat.answer.splitlines(keepends=True)
    quoted = " ".join(typed.known.values)
    bound = (
        x
        for x in lines
        if all(
            id in typed.known.figures or ref[0] in quoted
            for ref in REFERENCE.finditer(x)
            for id in [ref["id"]]
        )
    )
    text = typed.prose("".join(bound)).strip()
    texts.left_out += typed.found.left_out
    if typed.found.used:
        return texts.draft.filling("reply.md", text)
    when = " for ⟦month_name⟧ ⟦year⟧" if texts.months else ""
    return texts.draft.expression(f"Here is the report{when}.")


def _outputs(texts: Texts, kept: Sequence[Done]) -> Iterator[Output]:
    """The lists and records that a skill gave, other than those that only the next step needs."""
    passed = {(one.call, one.path) for call in kept for one in taken_by(texts.chat, call).values()}
    for call in kept:
        path, data = ((), call.get("outputs")) if call.inner else (("data",), call.get("data"))
        for key, value in data.items() if isinstance(data, dict) and not call.is_outside else ():
            is_result = value and (call, (*path, key)) not in passed and key.isidentifier()
            if (
                is_result
                and isinstance(value, list | dict)
                and (call.inner or call is _message_of(kept))
            ):
                type = "list" if isinstance(value, list) else "object"
                yield Output(texts.draft.name(key), type, _part_of(texts, call, *path, key))
    handed = [one for one in kept if one.tool == "hand_over"]
    for call in handed[-1:]:
        yield Output("report", "string", _part_of(texts, call, "file", "name"))


def _part_of(texts: Texts, call: Done, *path: str) -> Reference:
    whole = texts.results[call, ()]
    assert isinstance(whole, Reference)
    return Reference(whole.name, path)


def _values_in(body: Block) -> list[Expression]:
    return [one for part in within(*body) for one in expressions_of(part)]

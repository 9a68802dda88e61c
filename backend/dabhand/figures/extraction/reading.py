"""Reading one file's fields, by rule or with a model, and judging what came of it."""

from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from dabhand.conversations.files import File
from dabhand.documents.readers import Readers, UnreadableFile
from dabhand.figures.extraction.fields import spoken
from dabhand.figures.extraction.recall import Answer
from dabhand.figures.extraction.subagent import Slip, read_with_model
from dabhand.models.failures import Overflow
from dabhand.models.model import Model
from dabhand.runs.context import RunContext
from dabhand_kit.reading.advice import how_to_state
from dabhand_kit.reading.document import DateOrder, Document
from dabhand_kit.reading.fields import Doubt, Field, Finding, Value

Status = Literal["read", "review", "unused", "copy"]

_MOST_CHARACTERS = 120_000


@dataclass(frozen=True)
class Reading:
    file: File
    status: Status
    reason: str = ""
    findings: Mapping[str, Finding] = field(default_factory=dict)
    by_model: Set[str] = frozenset()
    """The fields that a model read."""
    reused: bool = False
    """All of it had been read before."""
    readable: bool = True
    copy_of: str | None = None
    part: str = ""
    """Which of a file's several records this is: "row 5", "sheet Week 45". Usually it has one."""


class ByRule(BaseModel):
    findings: dict[str, Finding]
    document: Document | None
    orders_shown: list[DateOrder]
    lacks_order: bool
    """It has a date such as 11/6/2026, and none that shows whether the day or month is first."""


async def read_by_rule(
    run: RunContext,
    readers: Readers,
    model: Model | None,
    file: File,
    fields: Sequence[Field],
    usual_orders: Sequence[DateOrder],
) -> ByRule | Reading:
    """A `Reading` if the file cannot be read at all."""
    try:
        reply = await readers.run(
            run.conversation,
            "read_fields",
            file,
            ByRule,
            name=file.path,
            fields=[asdict(field) for field in fields],
            most_characters=_MOST_CHARACTERS if model else -1,
            usual_orders=[asdict(order) for order in usual_orders],
        )
    except UnreadableFile as error:
        return Reading(
            file, "review" if error.is_document else "unused", str(error), readable=False
        )
    return reply.result


async def answer(
    model: Model | None, file: File, fields: Sequence[Field], by_rule: ByRule
) -> dict[Field, Answer]:
    findings, by_model = by_rule.findings, False
    if model and by_rule.document:
        with suppress(Overflow):
            claimed = await read_with_model(model, file.path, by_rule.document, fields)
            findings, by_model = _cross_check(fields, claimed, findings), True
    return {f: Answer(finding=findings.get(f.name), by_model=by_model) for f in fields}


def judge(file: File, answers: Mapping[Field, Answer], with_model: bool) -> Reading:
    findings = {field.name: one.finding for field, one in answers.items() if one.finding}
    by_model = {field.name for field, one in answers.items() if one.by_model}
    reading = _judge(file, list(answers), findings, by_model)
    if with_model and len(by_model) < len(answers) and reading.status != "read":
        too_long = f"'{file.path}' is too long for the model to read at once. Split it up."
        return Reading(file, "review", too_long, findings, by_model, readable=False)
    return reading


def _cross_check(
    fields: Sequence[Field], by_model: Mapping[str, Finding], by_rule: Mapping[str, Finding]
) -> dict[str, Finding]:
    """Where the rules found a plain label and the model read otherwise, neither is believed."""
    findings = dict(by_model)
    for wanted in fields:
        labelled, claimed = by_rule.get(wanted.name), by_model.get(wanted.name)
        if isinstance(claimed, Doubt):
            findings[wanted.name] = replace(
                claimed, reason=f"{claimed.reason} {how_to_state(wanted)}"
            )
        if wanted.type == "number" and isinstance(labelled, Doubt) and labelled.disputed:
            findings[wanted.name] = labelled
        if wanted.type == "text" or not isinstance(labelled, Value):
            continue
        # A date alone, which any email has, does not show that the model passed over a source.
        is_missed = (
            claimed is None and wanted.required and bool(by_model or wanted.type == "number")
        )
        differs = isinstance(claimed, Value) and not _same(wanted, claimed, labelled)
        if differs or is_missed:
            seen = claimed.value if isinstance(claimed, Value) else "nothing"
            findings[wanted.name] = Slip(
                f"labels {labelled.value} as {spoken(wanted)} ({labelled.locator}), "
                f"but the model read {seen}. Check which is right, and make the file say only that."
            )
    return findings


def _same(field: Field, one: Value, other: Value) -> bool:
    if field.type == "number":
        return Decimal(one.value) == Decimal(other.value)
    return one.value == other.value


def _judge(
    file: File, fields: Sequence[Field], findings: Mapping[str, Finding], by_model: Set[str]
) -> Reading:
    if all(isinstance(found, Doubt) and not found.labelled for found in findings.values()):
        reason = f"'{file.path}' states none of the values that were looked for."
        return Reading(file, "unused", reason, findings)
    faults = [
        found.reason
        if isinstance(found, Doubt)
        else f"gives no {spoken(wanted)}. {how_to_state(wanted)}"
        for wanted in fields
        if wanted.required and isinstance(found := findings.get(wanted.name), Doubt | None)
    ]
    reason = f"'{file.path}' {' It '.join(dict.fromkeys(faults))}" if faults else ""
    return Reading(file, "review" if faults else "read", reason, findings, by_model)

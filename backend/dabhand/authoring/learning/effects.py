"""Working out all that a lesson would do, for a person to read."""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from dabhand.authoring.learning.context import CONTEXT, text_in
from dabhand.authoring.learning.parts import fingerprint, passages_of, skill_of
from dabhand.authoring.learning.schemas import Effect
from dabhand.authoring.learning.targets import Target
from dabhand.errors import NeedsOperator
from dabhand.skills.contents import Contents
from dabhand.skills.inspection.report import Finding, Report
from dabhand.skills.inspection.scanner import Scanner
from dabhand.skills.library.changes import file_changes
from dabhand.skills.skill import WORKFLOW_FILE
from dabhand.wording import listed


@dataclass(frozen=True)
class Plan:
    name: str
    target: Target
    after: Contents | None

    @property
    def digest(self) -> str:
        """It blocks."""
        way = f"{self.target.shelf}-draft" if self.target.is_draft else "kept"
        return f"{way}:{fingerprint(self.target.contents, self.after)}"

    @property
    def changes_nothing(self) -> bool:
        return fingerprint(self.target.contents) == fingerprint(self.after)


async def effect_of(plan: Plan, scanner: Scanner, workspace: str) -> Effect:
    effect = await asyncio.to_thread(_of_context if plan.name == CONTEXT else _of_skill, plan)
    if plan.after is None:
        return effect
    is_context = plan.name == CONTEXT
    scanned = Contents({"SKILL.md": plan.after.files[CONTEXT]}) if is_context else plan.after
    try:
        report = await scanner.report(workspace, scanned)
    except NeedsOperator:
        effect.notes.append("It has not been scanned, since there is no sandbox. Read it closely.")
        return effect
    effect.findings = list(_findings(report, effect))
    if not (is_context or plan.target.is_draft):
        effect.notes += _out_of_reach(report)
    return effect


def _of_context(plan: Plan) -> Effect:
    before, after = (_texts({CONTEXT: text_in(one)}) for one in (plan.target.contents, plan.after))
    passages = file_changes(before, after)
    return Effect(kind="context", title=CONTEXT, digest=plan.digest, passages=passages)


def _of_skill(plan: Plan) -> Effect:
    before, after, note = plan.target.contents, plan.after, plan.target.note
    old, new = (passages_of(one, plan.name) for one in (before, after))
    passages = {one.path: one for one in file_changes(_texts(old), _texts(new))}
    files = file_changes(before or Contents({}), after or Contents({}))
    notes, either = [note] if note else [], after or before
    is_workflow_kept = all(one.path != WORKFLOW_FILE for one in files)
    if after and WORKFLOW_FILE in after.files and is_workflow_kept and "instructions" in passages:
        notes.append("Its workflow, which runs it from a form, stays as it is.")
    learned = "change" if before and after else "new" if after else "removal"
    return Effect(
        kind="draft" if plan.target.is_draft else learned,
        title=skill_of(either, plan.name).title if either else plan.name,
        digest=plan.digest,
        passages=[passages[part] for part in old | new if part in passages],
        files=files,
        notes=notes,
    )


def _texts(passages: Mapping[str, str]) -> Contents:
    plain = {part: text.replace("\0", "\u2400") for part, text in passages.items() if text}
    return Contents.of({part: text.encode() for part, text in plain.items()})


def _findings(report: Report, effect: Effect) -> Iterator[Finding]:
    """Those in files that stay as they are would only hide the ones that matter."""
    changed = {one.path for one in effect.files}
    for finding in report.findings:
        if effect.kind == "context":
            yield finding.model_copy(update={"file": CONTEXT})
        elif finding.file in changed or finding.kind == "unscanned":
            yield finding


def _out_of_reach(report: Report) -> list[str]:
    if not (wanted := listed([one.target for one in report.reaches])):
        return []
    return [f"It seems to need {wanted}. A learned skill has only the conversation's files."]

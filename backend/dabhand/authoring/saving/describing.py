"""What a saved workflow is called, and what a person and a model are told about it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from posixpath import basename, splitext

from dabhand.authoring.saving.building import Built
from dabhand.authoring.saving.chat import CODE, Chat, Done
from dabhand.authoring.saving.draft import OUTSIDE
from dabhand.authoring.saving.numbers import constants_in
from dabhand.authoring.saving.schemas import WorkflowInput, WorkflowProposal
from dabhand.authoring.wizard.starts.description import task_in, title_for
from dabhand.skills.contents import Contents
from dabhand.skills.front_matter.names import standard_name
from dabhand.skills.front_matter.packing import packed
from dabhand.skills.front_matter.writing import skill_text
from dabhand.skills.skill import WORKFLOW_FILE
from dabhand.wording import capital, listed, shortened
from dabhand.workflows.language.writer import write

_WHEN = re.compile(
    r"(?i)[\s,_-]*(?:(?:for|of|in|from) )?(?:(?:⟦\w+⟧[-_ ]?)+|(?:last|this) month\b)(?:['’]s)?"
)
_ASKING = re.compile(
    r"(?i)^(?:make|write|produce|create|prepare|build|give|do)(?: me| us)? (?:(?:an?|the|our|my) )?"
)
_LOOKED = "It was only a look around."
_WHY_DROPPED = {
    **dict.fromkeys(("list_files", "read_file", "search_documents", "view_picture"), _LOOKED),
    **dict.fromkeys(
        ("activate_skill", "read_skill_file", "search_skills"), "Only a model needs that."
    ),
    **dict.fromkeys(("move_on_drive", "delete_from_drive"), "That is not done unattended."),
    "choose_files": "The folder that you give takes its place.",
    "ask_user": "What came of your answer is in the steps that are kept.",
}
_INSTRUCTIONS = """\
# {title}

This skill was saved from a chat. Its steps are in `workflow.skill`, and need no model.

1. Call `run_workflow` with the skill `{name}`. Its inputs:
{inputs}
2. Answer with its reply, keeping the references as they are. If it stops for review or with an \
error, pass on the reason, and give no totals.
"""


def title_of(chat: Chat, built: Built) -> str:
    """After its file, if that says more than "report". Otherwise after the request."""

    def timeless(text: str) -> str:
        return " ".join(
            _WHEN.sub(" ", built.months.slotted(text) if built.months else text).split()
        )

    paths = (one.arguments["path"] for one in reversed(built.kept) if one.tool == "hand_over")
    stem = re.sub(r"[_-]+", " ", timeless(splitext(basename(next(paths, "")))[0])).strip()
    request = next((said for said in chat.said if len(said.split()) > 2), chat.said[0])
    asked = title_for(_ASKING.sub("", task_in(timeless(request))))
    asked = re.sub(r"(?i),? please$", "", asked)
    title = capital(shortened(stem if len(stem.split()) > 1 else asked, 55))
    return title if standard_name(title) else "Saved report"


def proposal_of(chat: Chat, built: Built, name: str, title: str) -> WorkflowProposal:
    return WorkflowProposal(
        name=name,
        title=title,
        inputs=[
            WorkflowInput(
                name=one.name,
                type=one.type,
                question=one.question or "",
                value=built.original[one.name],
            )
            for one in built.workflow.inputs
            if one.name != OUTSIDE
        ],
        kept=[one.title for one in built.kept],
        dropped=[
            f"{one.title}. {_why_dropped(one, built)}"
            for one in chat.calls
            if one not in built.kept
        ],
        left_out=list(built.left_out),
        repeated=list(built.repeated),
        warnings=[*_warnings(chat, built)],
    )


def contents_of(built: Built, proposal: WorkflowProposal) -> Contents:
    name, title = proposal.name, proposal.title
    reads = " from a folder of documents" * bool(built.sources.data)
    description = (
        f"Makes “{title}”{' for any month' * bool(built.months)}{reads}, in the same way each "
        "time. Use it when that report is asked for."
    )
    inputs = [
        f"   - `{one.name}` ({one.type}): {' '.join(one.question.split())}"
        for one in proposal.inputs
    ]
    body = _INSTRUCTIONS.format(title=title, name=name, inputs="\n".join(inputs or ["   - none"]))
    if proposal.warnings:
        body += "\n## To check before publishing\n\n" + "".join(
            f"- {x}\n" for x in proposal.warnings
        )
    keys = {"name": name, "description": description, "metadata": {"title": title}}
    plain = re.sub(r"^(?=[0-9_]|$)", "saved", re.sub(r"[^a-z0-9]", "_", name))
    source = write(replace(built.workflow, name=plain), "Saved from a chat.")
    texts = {"SKILL.md": skill_text(packed(keys), body.rstrip()), WORKFLOW_FILE: source}
    return Contents.of(built.files | {path: text.encode() for path, text in texts.items()})


def _why_dropped(call: Done, built: Built) -> str:
    if call.failed:
        return "It did not go through."
    if call.tool in _WHY_DROPPED or (call.tool in CODE and not call.written):
        return _WHY_DROPPED.get(call.tool, _LOOKED)
    later = [one for one in built.kept if one.number > call.number]
    is_redone = any(
        one.tool == call.tool == "hand_over" or {*one.written} & {*call.written} for one in later
    )
    return "A later step took its place." if is_redone else "The report does not depend on it."


def _warnings(chat: Chat, built: Built) -> Iterator[str]:
    yield from built.doubts
    yield from constants_in(chat)
    for call in built.kept:
        if call.is_outside or call.is_an_effect:
            yield f"Each run does this unasked, though the check does not: “{call.title}”."
    if assets := built.sources.assets:
        yield f"The skill keeps its own copy of {listed(assets)}, and uses that each time."
    if elsewhere := built.sources.elsewhere:
        yield f"Whichever folder you give it, it also reads {listed(elsewhere)}."

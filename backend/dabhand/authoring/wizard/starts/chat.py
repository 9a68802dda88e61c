"""A first draft from a past conversation: its request, its steps, and the fields that it read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import PurePosixPath
from typing import Any

from dabhand.authoring.questions import SkillQuestion
from dabhand.authoring.reports.first_recipe import first_recipe
from dabhand.authoring.wizard.blueprint import Blueprint, Deliverable, distinct
from dabhand.authoring.wizard.starts.description import as_heading, task_in, title_for
from dabhand.figures.extraction.fields import FieldSpec
from dabhand.wording import shortened

WORKED_EXAMPLE = "references/worked-example.md"

_WRITERS = ("docx", "xlsx", "pptx", "pdf")
_FIND = "Find the files that the user means. Ask if there are none."
_COMPUTE = f"Work it out with code. `{WORKED_EXAMPLE}` shows how that was done before."
_GATHERING = ("Find", "Read", "Look", "Search", "Extract")
_STEPS = {
    "choose_files": _FIND,
    "list_files": _FIND,
    "read_file": "Read the documents.",
    "view_picture": "Look at the pictures.",
    "search_documents": "Search the documents for what is asked about.",
    "extract": "Extract the values that are needed from each document.",
    "run_python": _COMPUTE,
    "run_shell": _COMPUTE,
    "write_file": "Write the result to a file.",
    "edit_file": "Make the changes in the file.",
    "hand_over": "Hand over the finished file.",
    "save_to_drive": "Save it on the drive.",
    "move_on_drive": "Move the files to where they belong on the drive.",
}


@dataclass(frozen=True)
class Done:
    """A call of a tool that went through."""

    tool: str
    arguments: dict[str, Any]

    def text(self, *keys: str) -> str:
        return next((v for key in keys if isinstance(v := self.arguments.get(key), str)), "")


def from_chat(said: Sequence[str], calls: Sequence[Done], fields: Sequence[FieldSpec]) -> Blueprint:
    """`said` are the user's messages. Those after the first are taken for standing wishes."""
    task = shortened(task_in(said[0]), 600)
    endings = [
        PurePosixPath(one.text("path")).suffix[1:] for one in calls if one.tool == "hand_over"
    ]
    format = next((ending for ending in reversed(endings) if ending in _WRITERS), "chat")
    report = first_recipe(fields) if any(one.type == "number" for one in fields) else None
    if report and format in ("xlsx", "pdf"):
        report = report.model_copy(update={"format": format})
    wishes = [f"- {shortened(one, 600)}" for one in distinct(said[1:]) if len(one.split()) > 2]
    asked = {one.text("question"): one.arguments for one in calls if one.tool == "ask_user"}
    return Blueprint(
        title=as_heading(title_for(task)) if report else title_for(task),
        purpose=task,
        should_start=[shortened(said[0], 200)],
        steps=[] if report else _with_task(distinct(_steps(calls, fields)), task),
        notes="\n".join(["The first time, the user also asked:", *wishes]) if wishes else "",
        questions=[
            SkillQuestion(question=q, choices=a.get("choices") or []) for q, a in asked.items()
        ],
        report=report,
        output=Deliverable.model_validate({"format": format}),
    )


def worked_example(calls: Sequence[Done]) -> str:
    codes = [one.text("code", "command") for one in calls if _STEPS.get(one.tool) == _COMPUTE]
    blocks = ["\n".join(f"    {line}" for line in code.splitlines()) for code in codes[-5:]]
    opening = "This code did the work the first time. Change its file names and dates to suit."
    return "".join([opening, "\n\n", "\n\nThen:\n\n".join(blocks), "\n"]) if blocks else ""


def _with_task(steps: list[str], task: str) -> list[str]:
    """What the tools did does not say what it was for. That comes once the material is read."""
    gathering = [*takewhile(lambda step: step.startswith(_GATHERING), steps)]
    return [*gathering, task, *steps[len(gathering) :]]


def _steps(calls: Sequence[Done], fields: Sequence[FieldSpec]) -> Iterator[str]:
    for call in calls:
        if call.tool in ("activate_skill", "run_script"):
            if (skill := call.text("name", "skill").rpartition(":")[2]) not in _WRITERS:
                yield f"Follow the skill `{skill}`."
        elif call.tool == "extract" and fields:
            names = ", ".join(one.name.replace("_", " ") for one in fields)
            yield f"Extract these from each document: {names}."
        elif call.tool in _STEPS:
            yield _STEPS[call.tool]
        elif "__" in call.tool or "-" in call.tool:  # An MCP server's, or a skill that is a tool.
            yield f"Use the tool `{call.tool}`."

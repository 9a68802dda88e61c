"""What a workflow gives, to a run, to a step that called it, or to the agent."""

from typing import Any

from dabhand.figures.handing.answers import unmarked
from dabhand.tools.tool import Result
from dabhand.workflows.language.syntax import Workflow
from dabhand.workflows.running.scope import Scope
from dabhand.workflows.running.texts import paragraphs, told
from dabhand.workflows.types import convert

RUN_WORKFLOW = "run_workflow"


class Finished(Result):
    title: str
    reply: str
    """It keeps its references."""
    outputs: dict[str, Any]
    with_references: dict[str, Any]
    """Those outputs that are different before they are filled in."""
    needs_review: bool

    @property
    def stops_for_review(self) -> bool:
        return self.needs_review

    def for_a_step(self) -> dict[str, Any]:
        return self.outputs | self.with_references

    def for_model(self) -> dict[str, Any]:
        said = {"reply": unmarked(self.reply), "outputs": self.outputs}
        advice = (
            "It stopped, since something needs the user's review. Say what, and give no total."
            if self.needs_review
            else "Any file that it handed over is shown already. Answer from `reply`, and keep "
            "references such as {{f3}} as they are."
        )
        return said | {"next": advice}


def keeps_references(type: str, value: object) -> bool:
    """From skill to skill, so that figures can still be traced. A number must be a number."""
    return type == "string" or isinstance(value, list | dict)


def finished(workflow: Workflow, scope: Scope) -> Finished:
    values = {one.name: scope.evaluate(one.source, one.line) for one in workflow.outputs}
    outputs, with_references = {}, {}
    for output in workflow.outputs:
        value = values[output.name]
        if (plain := scope.plain(value)) is not None:
            plain = convert(output.name, output.type, plain, strict=True)
        outputs[output.name] = plain
        if keeps_references(output.type, value) and value != plain:
            with_references[output.name] = value
    if workflow.reply is not None:
        reply = paragraphs(scope.evaluate(workflow.reply, workflow.line))
    else:
        reply = "" if scope.is_cut_short else told(values) or "Done."
    return Finished(
        title=scope.snapshot.skill.title,
        reply=reply,
        outputs=outputs,
        with_references=with_references,
        needs_review=scope.is_cut_short,
    )

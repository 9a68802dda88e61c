"""The parts of a skill's instructions that the wizard words for a model, from plain answers."""

import shlex
from collections.abc import Collection

from dabhand.authoring.questions import QuestionType, SkillQuestion
from dabhand.authoring.reports.files import instructions_for
from dabhand.authoring.wizard import materials
from dabhand.authoring.wizard.blueprint import Blueprint, Deliverable, distinct, one_line

ASKING, REPORT, RESULT, FILES = "What to ask", "Making the report", "The result", "Files"
BEFORE_STEPS = (ASKING, REPORT)

_ANSWERS: dict[QuestionType, str] = {
    "text": "",
    "number": "A number.",
    "month": "A month.",
    "date": "A date.",
    "yes_no": "Yes or no.",
    "file": "A file.",
    "folder": "A folder.",
}
_FORMATS = {"docx": "a Word file", "xlsx": "an Excel workbook", "pptx": "slides", "pdf": "a PDF"}


def sections_for(blueprint: Blueprint, paths: Collection[str]) -> dict[str, str]:
    """By heading. `paths` are the draft's files."""
    report = blueprint.report
    sections = {
        ASKING: _asking(blueprint.questions),
        REPORT: instructions_for(report, blueprint.questions).strip() if report else "",
        RESULT: "" if report else _result(blueprint.output, template_of(blueprint, paths)),
        FILES: _files(blueprint, paths),
    }
    return {heading: text for heading, text in sections.items() if text}


def template_of(blueprint: Blueprint, paths: Collection[str]) -> str | None:
    """Its path in the skill."""
    given = materials.under(materials.TEMPLATE, paths)
    if blueprint.report and (ready := blueprint.report.template):
        given = [path for path in given if path == materials.TEMPLATE + ready.name] or given
    return next(map(materials.in_skill, given), None)


def _asking(questions: list[SkillQuestion]) -> str:
    opening = "Find these out first. Call `ask_user` only for those that the user has not told you."
    return "\n".join([opening, "", *map(_asked, questions)]) if questions else ""


def _asked(one: SkillQuestion) -> str:
    choices, default = distinct(one.choices), one_line(one.default)
    details = [
        _ANSWERS[one.type],
        f"Offer: {'; '.join(choices)}." if choices else "",
        f"Unless they say otherwise: {default}." if default else "",
        "It is optional, so do not ask." if one.optional and not default else "",
    ]
    return " ".join(filter(None, [f"- “{one_line(one.question)}”", *details]))


def _result(output: Deliverable, template: str | None) -> str:
    lines = []
    if output.format != "chat":
        lines += [
            f"Make {_FORMATS[output.format]}: activate the skill `{output.format}`, and follow it."
        ]
    if template and output.suits(template):
        # Another skill's scripts see the conversation's files, and none of this skill's.
        lines += [
            "Start from the template. First copy it to the working folder: call `run_shell`, with "
            f"this skill as `skill` and the command `cp ${{SKILL_DIR}}/{shlex.quote(template)} .`"
        ]
        if output.format == "pdf":
            lines += ["Fill it in with the skill `docx`, and make the PDF from that."]
    if wanted := one_line(output.description):
        lines += [f"What it should be like: {wanted}"]
    return "\n\n".join(lines)


def _files(blueprint: Blueprint, paths: Collection[str]) -> str:
    """A file that the steps already name needs no line here."""
    said, lines = "\n".join([*blueprint.steps, blueprint.notes]), list[str]()
    for path in materials.under(materials.SCRIPTS, paths):
        if use := one_line(blueprint.script_uses.get(path, "")):
            lines.append(f"- Run `{path}` with `run_script`: {use}")
    for path in materials.under(materials.REFERENCES, paths):
        if not any(path in text for text in (said, *lines)):
            lines.append(f"- Consult `{path}` with `read_skill_file` where a step needs it.")
    return "\n".join(lines)

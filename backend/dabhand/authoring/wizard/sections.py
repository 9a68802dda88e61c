"""The parts of a skill's instructions that the wizard words for a model, from plain answers."""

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
    how = []
    if (
        kind := "docx"
        if template and output.format == "chat"
        else output.format.replace("chat", "")
    ):
        start = f" Start from the template `${{SKILL_DIR}}/{template}`." if template else ""
        how = [f"Make {_FORMATS[kind]}: activate the skill `{kind}`, and follow it.{start}"]
    wanted = one_line(output.description)
    return "\n\n".join([*how, *([f"What it should be like: {wanted}"] if wanted else [])])


def _files(blueprint: Blueprint, paths: Collection[str]) -> str:
    """A file that the steps already name needs no line here."""
    said, lines = "\n".join([*blueprint.steps, blueprint.notes]), []
    for path in materials.under(materials.SCRIPTS, paths):
        if use := one_line(blueprint.script_uses.get(path, "")):
            lines.append(f"- Run `{path}` with `run_script`. When and why: {use}")
    for path in materials.under(materials.REFERENCES, paths):
        if path not in said:
            lines.append(f"- Consult `{path}` with `read_skill_file` where a step needs it.")
    return "\n".join(lines)

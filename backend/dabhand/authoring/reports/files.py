"""The files of a report's skill, and what its SKILL.md tells a model."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from dabhand.authoring.questions import SkillQuestion, by_name
from dabhand.authoring.reports.recipe import Recipe
from dabhand.workflows.language.syntax import THIS_SKILL
from dabhand_kit.names import key
from dabhand_kit.reading.fields import Field
from dabhand_kit.reports.fields import field_of
from dabhand_kit.reports.plan import VERSION

_INPUTS = ("folder", "month", "through", "leave_out", THIS_SKILL)
_OUTPUTS = ("chosen", "found", "summary", "writer")
_SCRIPT_ARGUMENTS = ("help", "extracted")
_OWN_NAMES = (*_INPUTS, *_OUTPUTS, *_SCRIPT_ARGUMENTS)
"""No question's answer can go by one of these."""
_INPUT_TYPES = {"text": "string", "date": "string", "yes_no": "string"}
"""A boolean that is false would never reach the script, and the report would not say "No"."""
_SCRIPT = '''"""Check what was read, total it, and lay out the report, as the recipe says."""

from pathlib import Path

from dabhand_kit.report import make_report

make_report(Path(__file__).parents[1] / "references" / "recipe.json")
'''
# `extract` also opens zips, finds copies and keeps a review's decisions, so tables go by it too.
_FOR_TABLES_ALONE = Field("title", "text", "The document's title, if it has one", required=False)


def files_for(
    name: str,
    title: str,
    recipe: Recipe,
    *,
    template: str | None = None,
    questions: Sequence[SkillQuestion] = (),
) -> dict[str, bytes]:
    """For a recipe with no `problems`. `template` is the path in the skill of `recipe.template`."""
    asked = _asked(recipe, questions)
    ready = recipe.template if template and recipe.format != "xlsx" else None
    plan = {
        "version": VERSION,
        "title": title,
        **recipe.model_dump(mode="json", exclude={"template"}),
        "template": template if ready else None,
        "blanks": [*map(asdict, ready.blanks)] if ready else [],
        "questions": {name: one.question.strip() for name, one in asked.items()},
    }
    fields = [field_of(one) for one in recipe.values if not one.is_column] or [_FOR_TABLES_ALONE]
    texts = {
        "workflow.skill": "\n".join(_workflow(name, recipe, asked)) + "\n",
        "references/recipe.json": _json(plan, indent=2) + "\n",
        "references/fields.json": _json([*map(_spec, fields)], indent=2) + "\n",
        "scripts/report.py": _SCRIPT,
    }
    return {path: text.encode() for path, text in texts.items()}


def instructions_for(recipe: Recipe, questions: Sequence[SkillQuestion] = ()) -> str:
    options = [
        f"   - `{name}`: the user's answer to “{' '.join(one.question.split())}”"
        for name, one in _asked(recipe, questions).items()
    ]
    if recipe.period:
        options.insert(0, _MONTH_OPTIONS)
    return _INSTRUCTIONS.replace("OPTIONS\n", "".join(f"{line}\n" for line in options))


_MONTH_OPTIONS = (
    "   - `month` (YYYY-MM) if the user named one, and `through` for the last of several. "
    "With neither, everything in the files is counted."
)
_INSTRUCTIONS = """\
1. Call `choose_files`, with a folder only if the user named one. If it finds nothing, ask for \
the files.
2. Call `extract` with `files` set to the `source` that you got, and `fields` set to \
`${SKILL_DIR}/references/fields.json`. Go on even if some files need review, are unused or are \
raw tables: the next step reads tables itself, and knows which files matter.
3. Call `run_script` with this skill's `scripts/report.py`, the `file` from step 2 as its one \
argument, and a `timeout` of 600. It checks the values, totals them and lays out the report. \
Its options:
OPTIONS
   - `leave-out`: a list of files that the user has decided to do without. Never decide that \
for them.
4. If it exits with 3, stop. Tell the user each reason in `review`, and give no totals. They can \
settle each on the review screen below your answer; then start again at step 2. If it exits \
with 1, pass its message on.
5. For each entry of its `steps`, in order, call `run_script` with that entry's `skill`, \
`script` and `args`. You need not activate those skills.
6. Call `hand_over` with its `report`.
7. Answer with its `message`, in the user's language, keeping the references as they are.

`references/recipe.json` says what is read, totalled and checked."""


def _asked(recipe: Recipe, questions: Sequence[SkillQuestion]) -> dict[str, SkillQuestion]:
    """With one for each placeholder that is to be asked for, and that none of these answers."""
    known = {key(one) for pair in by_name(questions).items() for one in (pair[0], pair[1].question)}
    blanks = recipe.template.blanks if recipe.template and recipe.format != "xlsx" else []
    names = {key(one.name): one.name for one in blanks if one.fill == "answer"}
    more = [SkillQuestion(question=n, optional=True) for k, n in names.items() if k not in known]
    return by_name([*questions, *more], _OWN_NAMES)


def _workflow(name: str, recipe: Recipe, asked: dict[str, SkillQuestion]) -> Iterator[str]:
    months = ["month", "through"] if recipe.period else []
    options = ", ".join([*(f"{one}: {one}" for one in (*months, *asked)), '"leave-out": leave_out'])
    yield f"skill {re.sub(r'^(?=[0-9])', 'report_', re.sub(r'[^A-Za-z0-9]', '_', name))} {{"
    if months:
        yield '  input: month (month, optional) ask "Only this month"'
        yield '  input: through (month, optional) ask "Last month, to cover several"'
    yield from (_input(*pair) for pair in asked.items())
    yield f"""\
  input: folder (folder, optional) ask "Folder of documents"
  input: leave_out (list, optional) ask "Files to leave out"

  output: totals (object) from summary.data.totals
  output: groups (object) from summary.data.groups
  reply: summary.data.message

  step choose {{
    tool: choose_files
    args: {{ folder: folder }}
    output: chosen
  }}
  step read {{
    tool: extract
    args: {{ files: [chosen.source], fields: "${{SKILL_DIR}}/references/fields.json" }}
    output: found
  }}
  # If a value is missing or fails a check, the workflow stops for review after this step.
  step summarise {{
    tool: run_script
    args: {{
      skill: this_skill,
      script: "scripts/report.py",
      args: [found.file],
      options: {{ {options} }},
      timeout: 600,
    }}
    output: summary
  }}
  # Bundled skills write the file. It takes two to print a PDF on a Word template.
  for writer in summary.data.steps max 2 {{
    step write {{
      tool: run_script
      args: {{ skill: writer.skill, script: writer.script, args: writer.args, timeout: 180 }}
    }}
  }}
  step give {{
    tool: hand_over
    args: {{ path: summary.data.report }}
  }}
}}"""


def _input(name: str, question: SkillQuestion) -> str:
    type, default = _INPUT_TYPES.get(question.type, question.type), question.default.strip()
    words = [f"  input: {name} ({type}{', optional' * question.optional})"]
    if default:
        words.append(f"= {_json(default)}")
    offered = ["Yes", "No"] if question.type == "yes_no" else question.choices
    if choices := [one for one in offered if one.strip()]:
        words.append(f"offer {_json(choices)}")
    return " ".join([*words, f"ask {_json(question.question.strip())}"])


def _spec(field: Field) -> dict[str, Any]:
    """With only the keys that say something."""
    plain = asdict(Field("", "list"))
    return {name: value for name, value in asdict(field).items() if value != plain[name]}


def _json(value: object, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent)

"""A blueprint as a standard skill folder. Only what its answers change is written. It blocks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dabhand.authoring.reports.files import files_for
from dabhand.authoring.wizard import materials
from dabhand.authoring.wizard.blueprint import Blueprint, distinct
from dabhand.authoring.wizard.customising import customised
from dabhand.authoring.wizard.merging import merged
from dabhand.authoring.wizard.outline import Outline
from dabhand.authoring.wizard.record import Record, mark_of
from dabhand.authoring.wizard.reopening import Reopened
from dabhand.authoring.wizard.sections import BEFORE_STEPS, sections_for, template_of
from dabhand.errors import BadInput
from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.foreign.variables import takes_arguments
from dabhand.skills.front_matter.packing import packed, unpacked
from dabhand.skills.front_matter.splicing import keys_in, with_body, with_keys
from dabhand.skills.front_matter.writing import skill_text
from dabhand.skills.samples import Sample
from dabhand.skills.skill import WIZARD_FILE
from dabhand.skills.standard import faults

_SAMPLE_FILE = "examples/sample.json"


@dataclass(frozen=True)
class Built:
    contents: Contents
    replaced: list[str]
    """The files and sections that had been edited by hand, and that the answers now overrule."""


def built(name: str, blueprint: Blueprint, given: Mapping[str, SkillFile], old: Reopened) -> Built:
    """`given` are the draft's files. The blueprint has been tidied, and has no problems."""
    own = _own_files(name, blueprint, given, old)
    sections = {} if blueprint.customisation else sections_for(blueprint, given)
    record = Record(
        wizard=1,
        questions=blueprint.questions,
        report=blueprint.report,
        output=blueprint.output,
        script_uses={path: use for path, use in blueprint.script_uses.items() if path in given},
        files=_marks(own),
        sections=_marks(sections),
    )
    standing = {p: text for p in [*own, *old.record.files] if (text := old.text_of(p)) is not None}
    files, replaced_files = _renewed(old.record.files, own, standing)
    sections, replaced_sections = _renewed(old.record.sections, sections, old.outline.sections)

    changes: dict[str, bytes | SkillFile | None] = {
        **dict.fromkeys([*standing.keys() - files.keys(), old.contents.instructions_path]),
        **_placed(given, old),
        **{path: text.encode() for path, text in files.items() if text != standing.get(path)},
        "SKILL.md": _instructions(name, blueprint, sections, old).encode(),
        WIZARD_FILE: record.written(),
    }
    contents = old.phrases.tested(old.contents.changed(changes), blueprint)
    if settings := blueprint.customisation:
        contents = contents.changed(customised(contents, settings, template_of(blueprint, given)))
    contents.require_within_limits()
    return Built(contents, [*replaced_sections, *replaced_files])


def _own_files(
    name: str, blueprint: Blueprint, given: Mapping[str, SkillFile], old: Reopened
) -> dict[str, str]:
    files = {}
    if blueprint.report:
        template, questions = template_of(blueprint, given), blueprint.questions
        made = files_for(
            name, blueprint.title, blueprint.report, template=template, questions=questions
        )
        files = {path: content.decode() for path, content in made.items()}
    if taken := files.keys() & given.keys():
        raise BadInput(
            f"The report needs the name {min(taken)} for a file of its own. Rename yours."
        )
    has_its_own = _SAMPLE_FILE in old.contents.files.keys() - old.record.files.keys()
    if materials.under(materials.SAMPLES, given) and not has_its_own:
        sample = Sample(request=[*blueprint.should_start, blueprint.title][0], files="samples")
        files[_SAMPLE_FILE] = sample.model_dump_json(indent=2, exclude_defaults=True) + "\n"
    return files


def _marks(texts: Mapping[str, str]) -> dict[str, str]:
    return {key: mark for key, text in texts.items() if (mark := mark_of(text))}


def _renewed(
    marks: Mapping[str, str], new: Mapping[str, str], standing: Mapping[str, str]
) -> tuple[dict[str, str], list[str]]:
    """An edit by hand stands for as long as the wizard would write there what it wrote before."""
    outcome = merged(marks, _marks(new), _marks(standing))
    texts = {mark_of(text): text for text in (*new.values(), *standing.values())}
    return {key: texts[mark] for key, mark in outcome.parts.items()}, outcome.clashes


def _placed(given: Mapping[str, SkillFile], old: Reopened) -> dict[str, bytes | None]:
    """As bytes, so that a script keeps its run bit."""
    return {
        path: given[place].read() if place in given else None
        for place in [*old.given, *given]
        if (path := materials.in_skill(place))
    }


def _instructions(name: str, blueprint: Blueprint, sections: dict[str, str], old: Reopened) -> str:
    was, body = old.blueprint, old.skill.body
    keys = _changed_keys(blueprint, old) | ({} if name == old.skill.name else {"name": name})
    if (blueprint.steps, blueprint.notes, sections) != (was.steps, was.notes, old.outline.sections):
        body = Outline(blueprint.steps, blueprint.notes, sections).written(BEFORE_STEPS)
        keys["steps"] = None
    # Without a hint, a wizard's skill has no variables for its arguments.
    if WIZARD_FILE not in old.contents.files and takes_arguments(old.text):
        keys["argument-hint"] = old.skill.argument_hint or "[request]"
    text = with_keys(old.text, keys)
    if faults(text.encode(), name):
        return skill_text(packed(unpacked(keys_in(text)) | {"name": name}), body)
    return text if body == old.skill.body else with_body(text, body)


def _changed_keys(blueprint: Blueprint, old: Reopened) -> dict[str, Any]:
    def keys(answers: Blueprint) -> dict[str, Any]:
        titles = answers.customisation.triggers if answers.customisation else []
        triggers = distinct([*old.phrases.wanted.to_declare(answers.should_start), *titles])
        return {
            "description": answers.purpose,
            "title": answers.title,
            "triggers": triggers or None,
            "not_for": old.phrases.unwanted.to_declare(answers.should_not_start) or None,
            "capabilities": answers.capabilities.model_dump(exclude_defaults=True) or None,
            "requires_approval": "true" if answers.asks_first else None,
        }

    before = keys(old.blueprint)
    return {key: value for key, value in keys(blueprint).items() if value != before[key]}

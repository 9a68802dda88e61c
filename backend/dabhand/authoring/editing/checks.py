"""What is wrong with a skill's files, by file and line. Scripts are left to `syntax.py`."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from posixpath import normpath

from dabhand.authoring.proof.suite import read_suite
from dabhand.errors import suggest
from dabhand.mcp_servers.tool import McpTool
from dabhand.skills.contents import Contents
from dabhand.skills.front_matter import read_skill
from dabhand.skills.front_matter.fences import parts_of
from dabhand.skills.front_matter.matter import Matter
from dabhand.skills.runtimes.function import function_names
from dabhand.skills.runtimes.prompt import PLACE
from dabhand.skills.skill import WORKFLOW_FILE, BrokenSkill, Problem, Skill
from dabhand.skills.standard import LONGEST
from dabhand.text import decode
from dabhand.workflows.language.compiler import Compiler
from dabhand.workflows.language.faults import BadWorkflow

_MOST_JSON_BYTES = 2_000_000


class Fault(Problem):
    is_advice: bool = False
    """The skill works all the same."""
    column: int | None = None
    suggestion: str | None = None
    """The end of `message`, which says what to do."""


@dataclass(frozen=True)
class Surroundings:
    """What the skill would find here."""

    compiler: Compiler
    secrets: Collection[str]


def faults_in(contents: Contents, name: str, around: Surroundings) -> Iterator[Fault]:
    """It blocks."""
    yield from _in_instructions(contents, name, around)
    if workflow := contents.files.get(WORKFLOW_FILE):
        yield from _in_workflow(decode(workflow.read()), name, around.compiler)
    in_tests = read_suite(contents).problems
    yield from (Fault(**dict(problem)) for problem in in_tests)
    yield from _in_json(contents, but={problem.file for problem in in_tests})


def _in_workflow(source: str, name: str, compiler: Compiler) -> Iterator[Fault]:
    try:
        warnings = compiler(source, name).warnings
    except BadWorkflow as error:
        warnings = error.warnings
        yield from (Fault(file=WORKFLOW_FILE, **dict(fault)) for fault in error.faults)
    yield from (Fault(file=WORKFLOW_FILE, **dict(one), is_advice=True) for one in warnings)


def _in_instructions(contents: Contents, name: str, around: Surroundings) -> Iterator[Fault]:
    path = contents.instructions_path
    content = contents.files[path].read()
    try:
        skill = read_skill(content, name, in_folder=False)
    except BrokenSkill as error:
        yield Fault(file=path, line=error.line, message=str(error))
        return
    text = decode(content)
    line_of = Matter(dict(skill.keys), parts_of(text)).line_of
    if skill.fault:
        yield Fault(file=path, line=skill.fault.line, message=str(skill.fault))
    elif missing := _missing_entry(skill, contents, around):
        yield Fault(file=path, line=line_of("entry"), message=missing)
    # A repair's warning names the key that it is about.
    advice = [(line_of(*warning.split("`")[1:2]), warning) for warning in skill.warnings]
    advice += [(line_of(key), words) for key, words in _advice(skill, contents, around)]
    for line, message in [*advice, *_unfilled(skill, text)]:
        yield Fault(file=path, line=line, message=message, is_advice=True)


def _missing_entry(skill: Skill, contents: Contents, around: Surroundings) -> str | None:
    declared = skill.declared
    if declared.entry_file:
        what, entry, known = "The skill has no file", normpath(declared.entry), [*contents.files]
    elif declared.runtime_type == "function":
        what, entry, known = "This server has no function", declared.entry, function_names()
    elif declared.runtime_type == "mcp":
        known = [entry_of(t) for t in around.compiler.tools.values() if isinstance(t, McpTool)]
        what, entry = "No connected MCP server has the tool", declared.entry
    else:
        return None
    return None if entry in known else f"{what} '{entry}'. {suggest(entry, known)}".strip()


def entry_of(tool: McpTool) -> str:
    return f"{tool.origin.name}/{tool.own_name}"


def _advice(skill: Skill, contents: Contents, around: Surroundings) -> Iterator[tuple[str, str]]:
    if (length := len(skill.description)) > (most := LONGEST["description"]):
        yield "description", f"It has {length:,} characters. Other agents take only {most:,}."
    for reference in skill.references:
        if normpath(reference) not in contents.files and not set(reference) & set(" :"):
            yield "references", f"The skill has no file '{reference}'."
    for secret in skill.declared.capabilities.secrets:
        if secret not in around.secrets:
            yield "secrets", f"The secret {secret} is not stored yet. Add it under Tools."


def _unfilled(skill: Skill, text: str) -> Iterator[tuple[int, str]]:
    if skill.declared.runtime_type != "prompt" or not (arguments := skill.declared.arguments):
        return
    for number, line in enumerate(text.split("\n"), 1):
        for name in PLACE.findall(line):
            if name not in arguments:
                yield number, f"There is no argument `{name}`, so nothing is put in its place."


def _in_json(contents: Contents, but: Collection[str]) -> Iterator[Fault]:
    """Only advice, since a file may be broken on purpose, or meant for a laxer reader."""
    for path, file in contents.files.items():
        is_ours = "node_modules/" not in path and path not in but
        if path.lower().endswith(".json") and is_ours and 0 < file.size <= _MOST_JSON_BYTES:
            try:
                json.loads(decode(file.read()))
            except json.JSONDecodeError as error:
                message = f"It is not valid JSON: {error.msg.lower()}."
                yield Fault(file=path, line=error.lineno, message=message, is_advice=True)
            except (ValueError, RecursionError):
                continue  # It is too deep or its numbers too long for Python, but may be valid.

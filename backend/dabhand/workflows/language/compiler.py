"""Finding all of a workflow's faults before any of it runs."""

from collections.abc import Mapping
from dataclasses import dataclass

from dabhand.skills.found import Found
from dabhand.skills.skill import WORKFLOW_FILE, Skill
from dabhand.text import decode
from dabhand.tools.tool import AnyTool
from dabhand.workflows.language.calls import Reach, Refusal
from dabhand.workflows.language.checker import check
from dabhand.workflows.language.compiled import Compiled
from dabhand.workflows.language.faults import BadWorkflow, Faults, instead
from dabhand.workflows.language.limits import MOST_CALL_DEPTH, MOST_CHARACTERS, MOST_STEPS
from dabhand.workflows.language.parser import read
from dabhand.workflows.language.syntax import THIS_SKILL, Step, skill_name, uses_of, within

_TOO_DEEP = Refusal(
    f"Skills call each other more than {MOST_CALL_DEPTH} deep from here.",
    "Call the last ones directly.",
    is_about_chain=True,
)


@dataclass(frozen=True)
class Compiler:
    tools: Mapping[str, AnyTool]
    skills: Mapping[str, Found]
    longest: int = MOST_CHARACTERS
    """Of the source that it is given, and not of those that this calls."""

    def __call__(self, source: str, name: str | None = None, own: Skill | None = None) -> Compiled:
        """Raises `BadWorkflow`, with every fault. It blocks.

        `name` is that of the skill that it belongs to, if its first line may say otherwise, and
        `own` is that skill, if it differs from the one that is installed.
        """
        return _Compilation(self).compile(source, name, own, ())


class _Compilation:
    """Of one workflow, and of each that it calls, once."""

    def __init__(self, compiler: Compiler) -> None:
        self._tools = compiler.tools
        self._skills = compiler.skills
        self._longest = compiler.longest
        self._callees: dict[str, Compiled | Refusal] = {}
        self._chains: dict[str, Refusal] = {}

    def compile(
        self, source: str, name: str | None, own: Skill | None, callers: tuple[str, ...]
    ) -> Compiled:
        faults = Faults()
        workflow, unread = read(source, faults, MOST_CHARACTERS if callers else self._longest)
        heading = skill_name(workflow.name)
        name = name or heading
        own = own or (self._skills[name].skill if name in self._skills else None)
        itself = {one for one in (skill_name(THIS_SKILL), heading) if one not in self._skills}
        steps = [part for part in within(*workflow.body) if isinstance(part, Step)]
        uses = [use for step in steps for use in uses_of(step) if use.kind == "skill" and use.name]
        # Before its own check begins, so that its nesting and theirs do not add up.
        called = {
            skill: self._callee(name if skill in itself else skill, (*callers, name))
            for skill in dict.fromkeys(use.skill for use in uses)
        }
        for one in called.values():
            if isinstance(one, Refusal) and one.is_about_chain:
                self._chains.setdefault(name, one)
        permissions = check(workflow, Reach(self._tools, self._skills, called, own), faults, unread)
        callees = [one for use in uses if isinstance(one := called[use.skill], Compiled)]
        if (count := len(steps) + sum(one.steps for one in callees)) > MOST_STEPS:
            what = f"With the skills that it calls, it has more than {MOST_STEPS:,} steps."
            faults.add(workflow.at, what, "Do more in each script, and call fewer skills.")
        faults.raise_any()
        return Compiled(
            workflow,
            tuple(faults.warnings),
            tuple(sorted(permissions)),
            frozenset(step.id for step in steps if self._is_independent(step)),
            depth=max((one.depth + 1 for one in callees), default=0),
            steps=count,
        )

    def _is_independent(self, step: Step) -> bool:
        uses = uses_of(step)
        return all(use.kind == "tool" and self._tools[use.name].is_independent for use in uses)

    def _callee(self, name: str, callers: tuple[str, ...]) -> Compiled | Refusal:
        if name in callers:
            cycle = " → ".join([*callers[callers.index(name) :], name])
            how = "Take out one of these calls. To repeat something, use a `for` loop."
            return Refusal(f"This is recursion: {cycle}.", how, is_about_chain=True)
        if len(callers) > MOST_CALL_DEPTH:
            return _TOO_DEEP
        if name not in self._callees:
            self._callees[name] = self._compile_installed(name, callers)
        callee = self._callees[name]
        is_too_deep = isinstance(callee, Compiled) and len(callers) + callee.depth > MOST_CALL_DEPTH
        return _TOO_DEEP if is_too_deep else callee

    def _compile_installed(self, name: str, callers: tuple[str, ...]) -> Compiled | Refusal:
        if not (found := self._skills.get(name)):
            known = (one for one, found in self._skills.items() if found.has_workflow)
            hint = instead(name, known, "Add it to the Library, and publish it.")
            return Refusal(f"There is no skill '{name}'.", hint)
        if not found.has_workflow:
            how = f"Call it with `tool: {found.skill.tool_name}`."
            return Refusal(
                f"The skill '{name}' has no {WORKFLOW_FILE}.",
                how if found.skill.declared.is_tool else "Run one of its scripts with run_script.",
            )
        try:
            return self.compile(decode(found.read(WORKFLOW_FILE)), name, found.skill, callers)
        except BadWorkflow as error:
            first = error.faults[0]
            return self._chains.get(name) or Refusal(
                f"The skill '{name}' has errors of its own.",
                f"Mend its {WORKFLOW_FILE}, from line {first.line}: {first.message}",
            )

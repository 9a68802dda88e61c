"""Compiling a workflow against the tools and skills that a caller has."""

import asyncio
from contextlib import suppress

from pydantic import BaseModel

from dabhand.accounts.caller import Caller
from dabhand.skills.front_matter import read_skill
from dabhand.skills.service import BUNDLED, Skills
from dabhand.skills.skill import BrokenSkill
from dabhand.text import Body
from dabhand.tools.gate import Gate
from dabhand.workflows.language.compiled import Compiled
from dabhand.workflows.language.compiler import Compiler
from dabhand.workflows.language.faults import BadWorkflow, WorkflowFault
from dabhand.workflows.language.graph import graph_of
from dabhand.workflows.language.graph_model import Graph
from dabhand.workflows.language.loading import compile_graph
from dabhand.workflows.language.size import is_graph


class WorkflowText(Body):
    source: str
    """SkillScript, or a JSON graph."""
    skill: str | None = None
    """The skill that it belongs to, if its first line may say otherwise."""
    instructions: str | None = None
    """That skill's SKILL.md, for the capabilities of one that is not installed."""


class WorkflowCheck(BaseModel):
    errors: list[WorkflowFault]
    warnings: list[WorkflowFault]
    permissions: list[str]
    graph: Graph | None
    """Only a workflow with no errors has a graph and permissions."""


class Checks:
    def __init__(self, skills: Skills, gate: Gate) -> None:
        self._skills = skills
        self._gate = gate

    async def compiler(
        self, caller: Caller, named_in: str = "", conversation: str | None = None
    ) -> Compiler:
        """Once the tools that `named_in` names have arrived."""
        tools = await self._gate.known(caller, named_in, conversation)
        skills = (await self._skills.catalogue(caller, conversation)).skills
        bundled = self._skills.bundled().skills if skills else {}
        return Compiler(tools, skills | {BUNDLED + name: one for name, one in bundled.items()})

    async def compile(
        self, caller: Caller, source: str, name: str | None = None, conversation: str | None = None
    ) -> Compiled:
        """Raises `BadWorkflow`."""
        compiler = await self.compiler(caller, source, conversation)
        return await asyncio.to_thread(compiler, source, name)

    async def check(self, caller: Caller, text: WorkflowText) -> WorkflowCheck:
        return await asyncio.to_thread(_check, await self.compiler(caller, text.source), text)


def _check(compiler: Compiler, text: WorkflowText) -> WorkflowCheck:
    own = None
    if text.instructions:
        with suppress(BrokenSkill):  # That is not the workflow's fault.
            own = read_skill(text.instructions.encode(), text.skill or "", in_folder=True)
    name = own.name if own else text.skill
    try:
        if is_graph(text.source):
            compiled, graph = compile_graph(text.source, compiler, name, own)
        else:
            graph = graph_of(compiled := compiler(text.source, name, own))
    except BadWorkflow as error:
        errors, warnings = [*error.faults], [*error.warnings]
        return WorkflowCheck(errors=errors, warnings=warnings, permissions=[], graph=None)
    warnings = [*compiled.warnings]
    return WorkflowCheck(errors=[], warnings=warnings, permissions=graph.permissions, graph=graph)

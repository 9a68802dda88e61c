"""Looking more closely at a skill, when someone asks."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from dabhand.accounts.caller import Caller, Grant
from dabhand.mcp_servers.service import McpServers
from dabhand.skills.contents import Contents
from dabhand.skills.foreign import foreign_needs, is_same_server
from dabhand.skills.inspection.opinion import Opinions
from dabhand.skills.inspection.scanner import Scanner
from dabhand.skills.inspection.trial import Trials
from dabhand.skills.library.offers import CheckedSkill
from dabhand.skills.library.schemas import Lacking
from dabhand.skills.library.shelves import Opened
from dabhand.skills.library.store import Versions
from dabhand.skills.packages.needs import Needs
from dabhand.skills.packages.programs import Programs
from dabhand.skills.skill import Skill
from dabhand.skills.standard import faults
from dabhand.storage.database import threaded


@dataclass(frozen=True)
class Subject:
    """A skill, whether or not it is in the Library."""

    path: str
    skill: Skill
    contents: Contents
    warnings: list[str]


@dataclass(frozen=True)
class Examiner:
    scanner: Scanner
    trials: Trials
    opinions: Opinions
    programs: Programs
    servers: McpServers
    versions: Versions

    async def scan(self, caller: Caller, subjects: Sequence[Subject]) -> list[CheckedSkill]:
        caller.require(Grant.IMPORT_SKILLS)
        reports = self.scanner.reports(caller.workspace, [one.contents for one in subjects])
        return [
            CheckedSkill(name=one.skill.name, path=one.path, warnings=one.warnings, findings=found)
            for one, found in zip(subjects, [one.findings async for one in reports], strict=True)
        ]

    async def try_out(self, caller: Caller, opened: Opened) -> None:
        caller.require(Grant.IMPORT_SKILLS)
        edition = opened.require_edition()
        trial = await self.trials.run(caller.workspace, edition.snapshot)
        await self.versions.note(caller.workspace, edition.version, trial=trial)

    async def ask_a_model(self, caller: Caller, opened: Opened) -> None:
        caller.require(Grant.IMPORT_SKILLS)
        version = opened.require_edition().version
        opinion = await self.opinions.of(caller, opened.skill, opened.contents)
        await self.versions.note(caller.workspace, version, opinion=opinion)

    async def lacking(self, caller: Caller, opened: Opened) -> Lacking:
        skill, dossier = opened.skill, opened.edition.dossier if opened.edition else None
        needs = dossier.report.needs if dossier else Needs()
        foreign = await asyncio.to_thread(foreign_needs, skill, opened.contents)
        wanted = list(foreign.mcp_servers)
        if dossier and dossier.plugin:
            wanted += dossier.plugin.mcp_servers
        if skill.declared.runtime_type == "mcp":
            wanted.append(skill.declared.entry.rpartition("/")[0])
        present = {one.origin.name or "" for one in await self.servers.tools(caller)}
        absent = (name for name in wanted if not any(is_same_server(name, it) for it in present))
        return Lacking(
            programs=await self.programs.missing(caller.workspace, skill, needs.programs),
            mcp_servers=list(dict.fromkeys(absent)),
            tools=list(foreign.tools),
            notes=needs.notes,
        )


@threaded
def validate(subjects: Sequence[Subject]) -> list[CheckedSkill]:
    return [
        CheckedSkill(
            name=one.skill.name,
            path=one.path,
            warnings=list(dict.fromkeys([*one.warnings, *_faults(one)])),
            findings=[],
        )
        for one in subjects
    ]


def _faults(subject: Subject) -> list[str]:
    content = subject.contents.files[subject.contents.instructions_path].read()
    return faults(content, PurePosixPath(subject.path).parent.name or subject.skill.name)

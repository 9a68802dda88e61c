"""All that a skill's page shows at once."""

import asyncio
from collections.abc import Awaitable, Callable

from dabhand.accounts.caller import Caller
from dabhand.sandbox.addresses import Addresses
from dabhand.secrets.named import NamedSecrets
from dabhand.skills.front_matter.packing import flat
from dabhand.skills.inspection.proposals import proposals
from dabhand.skills.intake.licences import licence_of
from dabhand.skills.library.changes import changes
from dabhand.skills.library.history import Version
from dabhand.skills.library.schemas import (
    Changes,
    FileEntry,
    ImportedVersion,
    SkillDetail,
    VersionEntry,
)
from dabhand.skills.library.shelves import Edition, Opened, Shelves
from dabhand.skills.samples import sample_in
from dabhand.skills.skill import WORKFLOW_FILE
from dabhand.skills.snapshot import Snapshot
from dabhand.storage.database import threaded


class Details:
    tools_to_grant: Callable[[Caller, Snapshot], Awaitable[list[str]]]
    """Set by what can read a workflow."""

    def __init__(self, shelves: Shelves, secrets: NamedSecrets, addresses: Addresses) -> None:
        self._shelves = shelves
        self._secrets = secrets
        self._addresses = addresses

    async def of(self, caller: Caller, key: str, number: int | None = None) -> SkillDetail:
        opened = await self._shelves.open(caller, key, number)
        version = await self._version(caller, opened.edition) if opened.edition else None
        return await _detail(opened, version)

    async def changes(self, caller: Caller, key: str, number: int | None, since: int) -> Changes:
        new = (await self._shelves.open(caller, key, number)).require_edition()
        return await self._since(caller, new, new.history.numbered(since))

    async def _version(self, caller: Caller, edition: Edition) -> ImportedVersion:
        history, version, dossier = edition.history, edition.version, edition.dossier
        published = history.published
        earlier = published.grants if published and published != version else None
        skill = edition.snapshot.skill
        is_ours = version.source == "written"
        tools = [] if is_ours else await self.tools_to_grant(caller, edition.snapshot)
        proposed = proposals(
            skill, dossier.report, dossier.trial, version.grants, earlier, self._addresses, tools
        )
        secrets = [one.target for one in proposed if one.kind == "secret"]
        stored = await self._secrets.among(caller.workspace, secrets)
        return ImportedVersion(
            number=version.number,
            digest=version.digest,
            origin=version.label.origin,
            is_written=version.label.is_written,
            plugin=dossier.plugin,
            findings=dossier.report.findings,
            packages=list(edition.snapshot.packages),
            proposals=proposed,
            grants=version.grants,
            missing_secrets=[name for name in secrets if name not in stored],
            trial=dossier.trial,
            opinion=dossier.opinion,
            changes=await self._changes(caller, edition),
            versions=[
                VersionEntry(
                    **dict(one) | dict(one.label),
                    is_published=one == history.in_use,
                )
                for one in history.versions
            ],
        )

    async def _changes(self, caller: Caller, edition: Edition) -> Changes | None:
        earlier = edition.history.replaced_by(edition.version)
        return await self._since(caller, edition, earlier) if earlier else None

    async def _since(self, caller: Caller, edition: Edition, earlier: Version) -> Changes:
        old = await self._shelves.version(caller, edition.history, earlier)
        return await asyncio.to_thread(changes, earlier.number, old.snapshot, edition.snapshot)


@threaded
def _detail(opened: Opened, version: ImportedVersion | None) -> SkillDetail:
    skill, contents, edition = opened.skill, opened.contents, opened.edition
    about = {
        "title": skill.title,
        "description": skill.description,
        "runtime_type": skill.declared.runtime_type,
    }
    return SkillDetail(
        **dict(opened.entry) | about,
        version=skill.version,
        author=skill.author,
        licence=edition.dossier.licence if edition else licence_of(skill, contents),
        triggers=list(skill.triggers),
        not_for=list(skill.not_for),
        argument_hint=skill.argument_hint,
        instructions="\n\n".join(filter(None, [skill.body, skill.numbered_steps])),
        keys={key: flat(value) for key, value in skill.keys.items()},
        warnings=opened.warnings,
        files=[
            FileEntry(path=path, size=file.size, executable=file.executable)
            for path, file in contents.files.items()
        ],
        has_workflow=WORKFLOW_FILE in contents.files,
        sample=sample_in(contents),
        folder=opened.folder,
        imported=version,
    )

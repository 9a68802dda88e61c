"""Skills that are written here: saving a version, trying it, publishing it and going back."""

import asyncio

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import BadInput, Conflict, NeedsOperator
from dabhand.skills.contents import Contents
from dabhand.skills.copies import Copies, SnapshotRow, renamed
from dabhand.skills.exporting import listed_packages
from dabhand.skills.found import Shelf
from dabhand.skills.front_matter import read_skill
from dabhand.skills.front_matter.versions import raised, with_version
from dabhand.skills.grants import Grants
from dabhand.skills.inspection.report import Report
from dabhand.skills.inspection.scanner import Scanner, unscanned
from dabhand.skills.intake.licences import licence_of
from dabhand.skills.library.history import Dossier, Label, Version
from dabhand.skills.library.shelves import Edition, Opened, Shelves
from dabhand.skills.library.store import Arrival, Versions
from dabhand.skills.packages.needs import Package
from dabhand.skills.skill import BrokenSkill, Skill
from dabhand.skills.stages import Stages
from dabhand.storage.database import threaded
from dabhand.wording import listed


class Drafts:
    def __init__(
        self, shelves: Shelves, versions: Versions, copies: Copies, scanner: Scanner, stages: Stages
    ) -> None:
        self._shelves = shelves
        self._versions = versions
        self._copies = copies
        self._scanner = scanner
        self._stages = stages

    async def save(
        self,
        caller: Caller,
        contents: Contents,
        *,
        base: str | None,
        note: str = "",
        shelf: Shelf = "library",
        name: str | None = None,
    ) -> Version:
        """`base` is the digest of the version that the writer began from, if there was one.

        `name` is for a skill that is kept under another than the one in its SKILL.md.
        """
        caller.require(Grant.WRITE_SKILLS)
        contents.require_within_limits()
        require_fit(skill := await skill_in(contents, name), shelf)
        history = await self._versions.history(caller.workspace, skill.name, shelf)
        last = await self._shelves.version(caller, history, history.current) if history else None
        report = await self.scan(caller, contents)
        arrival = await self._arrival(skill, contents, report, last, note, shelf)
        if last and last.copy.files == arrival.copy.files:
            return last.version
        return await self._versions.follow(caller, arrival, base)

    async def save_over(
        self,
        caller: Caller,
        opened: Opened,
        contents: Contents,
        *,
        base: str | None,
        note: str = "",
    ) -> Version:
        """A new version of that skill. One in a folder, or given another name, becomes a copy."""
        contents.require_within_limits()
        before, after = await skill_in(opened.contents), await skill_in(contents)
        if opened.shelf in ("library", "learned") and before.name == after.name:
            if base is None:
                raise Conflict("Give `base`, the digest of the version that you edited.")
            name, shelf = opened.skill.name, opened.shelf
            return await self.save(caller, contents, base=base, note=note, shelf=shelf, name=name)
        opened.require_ours("copy")
        note = note or f"Copied from {opened.skill.title}"
        return await self.save(caller, contents, base=None, note=note)

    async def test_chat(self, caller: Caller, opened: Opened, allow: bool) -> str:
        """`allow` gives a draft, in this chat alone, what it would have once published."""
        caller.require(Grant.WRITE_SKILLS)
        if not (one := opened.edition):
            copy = await asyncio.to_thread(self._copies.make, opened.skill, opened.contents)
            return await self._stages.open(caller, opened.skill.name, copy, None)
        opened.require_ours("try")
        grants = None  # An approved version has its own, for as long as it stays approved.
        if not one.version.approved_at:
            grants = self.grants_for(caller, one) if allow else Grants()
        return await self._stages.open(caller, opened.skill.name, one.copy, grants)

    async def publish(
        self, caller: Caller, key: str, digest: str, override: str | None = None
    ) -> Version:
        """Raise its version and publish it. Its tests are the caller's business."""
        caller.require(Grant.MANAGE_TOOLS if override else Grant.PUBLISH_SKILLS)
        opened = await self._shelves.open(caller, key)
        draft = opened.require_edition()
        opened.require_ours("publish")
        if draft.version.digest != digest:
            raise Conflict(f"{opened.skill.title} has just changed. Look at it again.")
        if draft.version == draft.history.published:
            return draft.version
        grants = self.grants_for(caller, draft)
        earlier = [one.label.version for one in draft.history.versions if one.approved_at]
        number = raised(opened.skill.version, earlier)
        copy = await self._numbered(draft, number)
        label = draft.version.label.model_copy(update={"version": number, "note": ""})
        arrival = Arrival(copy, label, draft.dossier, opened.shelf)
        return await self._versions.follow(caller, arrival, digest, grants, override)

    async def roll_back(self, caller: Caller, key: str, number: int, base: str) -> Version:
        """It becomes the newest. If it was once published, it is published again."""
        opened = await self._shelves.open(caller, key, number)
        old = opened.require_edition()
        if opened.shelf == "attached":
            raise BadInput(f"{opened.skill.title} is kept in an attached folder. Change it there.")
        grants = old.version.grants
        caller.require(_needed_for(grants) if grants else Grant.WRITE_SKILLS)
        label = old.version.label.model_copy(update={"note": f"Rolled back to version {number}"})
        arrival = Arrival(old.copy, label, old.dossier, opened.shelf)
        return await self._versions.follow(caller, arrival, base, grants, old.version.override)

    def grants_for(self, caller: Caller, draft: Edition) -> Grants:
        published = draft.history.published
        if (grants := grants_on_publishing(draft)) != (published and published.grants):
            caller.require(_needed_for(grants) if grants != Grants() else Grant.WRITE_SKILLS)
        return grants

    async def scan(self, caller: Caller, contents: Contents) -> Report:
        """Work is saved even where there is no sandbox to scan it in."""
        try:
            return await self._scanner.report(caller.workspace, contents)
        except NeedsOperator:
            return unscanned(contents)

    @threaded
    def _arrival(
        self,
        skill: Skill,
        contents: Contents,
        report: Report,
        last: Edition | None,
        note: str,
        shelf: Shelf,
    ) -> Arrival:
        is_written = not last or last.is_ours
        label = Label.of(skill, contents, report, note=note, is_written=is_written, is_edited=True)
        dossier = Dossier(
            warnings=skill.slips, licence=licence_of(skill, contents), plugin=None, report=report
        )
        packages = listed_packages(contents, report.needs.packages)
        if last:
            earlier = last.version.label
            label.origin, label.original_name = earlier.origin, earlier.original_name
            dossier.licence = dossier.licence or last.dossier.licence
            dossier.plugin = last.dossier.plugin
            packages = _carried_over(last, packages)
        packages = () if shelf == "learned" else packages
        return Arrival(self._copies.make(skill, contents, packages), label, dossier, shelf)

    @threaded
    def _numbered(self, draft: Edition, number: str) -> SnapshotRow:
        snapshot, path = draft.snapshot, draft.snapshot.contents.instructions_path
        text = with_version(snapshot.contents.files[path].read(), number)
        contents = snapshot.contents.changed({path: text})
        return self._copies.make(snapshot.skill, contents, snapshot.packages)


def require_fit(skill: Skill, shelf: Shelf) -> None:
    """A learned skill is instructions and files, and no more."""
    wants = [f"{ask[0].lower()}{ask[1:]}" for ask in skill.declared.asks]
    wants += ["apply to every request"] * skill.always_apply
    wants += ["be called as a tool"] * skill.declared.is_tool
    if shelf == "learned" and wants:
        raise BadInput(
            f"{skill.title} asks to {listed(wants)}, which a learned skill never may. Take that "
            "out, or put it in the Library under another name."
        )


def grants_on_publishing(draft: Edition) -> Grants:
    """What it declares. But a stranger's keeps what it was given, and a learned one gets none."""
    if draft.version.shelf == "learned":
        return Grants()
    if draft.version.source == "written":
        return Grants.asked_by(draft.snapshot.skill)
    published = draft.history.published
    return (published and published.grants) or Grants()


@threaded
def skill_in(contents: Contents, name: str | None = None) -> Skill:
    content = contents.files[contents.instructions_path].read()
    try:
        skill = read_skill(content, name or "new-skill", in_folder=False)
    except BrokenSkill as error:
        raise BadInput(f"SKILL.md, line {error.line}: {error}") from None
    return renamed(skill, name or skill.name)


def _needed_for(grants: Grants) -> Grant:
    return Grant.PUBLISH_SKILLS if grants == Grants() else Grant.MANAGE_TOOLS


def _carried_over(last: Edition, found: tuple[Package, ...]) -> tuple[Package, ...]:
    """What a person added to the list, or took off it, still holds."""
    before = {one.requirement for one in last.dossier.report.needs.packages}
    on_list = {one.requirement for one in last.snapshot.packages}
    added = [one for one in last.snapshot.packages if one.requirement not in before]
    names = {(one.index, one.name) for one in added}
    kept = [one for one in found if one.requirement not in before - on_list]
    return (*added, *(one for one in kept if (one.index, one.name) not in names))

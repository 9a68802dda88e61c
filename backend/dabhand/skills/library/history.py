"""A skill's versions, and what is known of each."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from dabhand.errors import NotFound
from dabhand.skills.contents import Contents
from dabhand.skills.declaration import RuntimeType
from dabhand.skills.found import Shelf, SkillSource
from dabhand.skills.grants import Grants
from dabhand.skills.inspection.report import Opinion, Report, Severity, Trial
from dabhand.skills.intake.shipment import Licence, Plugin, SkillOrigin
from dabhand.skills.skill import WIZARD_FILES, Skill


class Label(BaseModel):
    """Enough to list it."""

    title: str
    description: str
    original_name: str | None = None
    origin: SkillOrigin | None = None
    """An import's stays with it through any edits."""
    gravest: Severity | None
    runtime_type: RuntimeType | None = None
    version: str | None = None
    """As its SKILL.md states it."""
    has_wizard: bool = False
    is_written: bool = False
    """It is a draft until it is published. An edit of a quarantined import is not one."""
    is_edited: bool = False
    """It was saved here, even if in quarantine. From then on, approving runs its tests."""
    note: str = ""

    @classmethod
    def of(cls, skill: Skill, contents: Contents, report: Report, **more: Any) -> Self:
        return cls(
            title=skill.title,
            description=skill.description,
            gravest=report.findings[0].severity if report.findings else None,
            runtime_type=skill.declared.runtime_type,
            version=skill.version,
            has_wizard=any(path in contents.files for path in WIZARD_FILES),
            **more,
        )


class Dossier(BaseModel):
    """What a person reads before they approve it."""

    warnings: list[str]
    licence: Licence | None
    plugin: Plugin | None
    report: Report
    trial: Trial | None = None
    opinion: Opinion | None = None


class Version(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)

    shelf: Shelf
    name: str
    number: int
    digest: str
    label: Label
    imported_by: str
    imported_at: datetime
    approved_by: str | None
    approved_at: datetime | None
    grants: Grants | None
    override: str | None

    @property
    def key(self) -> str:
        return f"{self.shelf}:{self.name}"

    @property
    def source(self) -> SkillSource:
        if self.shelf != "library":
            return self.shelf
        return "imported" if self.label.origin else "written"


@dataclass(frozen=True)
class History:
    versions: list[Version]
    """The oldest first."""

    @property
    def newest(self) -> Version:
        return self.versions[-1]

    @property
    def published(self) -> Version | None:
        approved = [(one.approved_at, one) for one in self.versions if one.approved_at]
        return max(approved, key=lambda pair: pair[0])[1] if approved else None

    @property
    def in_use(self) -> Version | None:
        """An attached folder's skill is out of use while a change to it waits."""
        return None if self.newest.shelf == "attached" and self.waiting else self.published

    @property
    def waiting(self) -> list[Version]:
        """Those that came after the last that anyone approved."""
        last = max((one.number for one in self.versions if one.approved_at), default=0)
        return [one for one in self.versions if one.number > last]

    @property
    def current(self) -> Version:
        """The one that a person most likely wants to see."""
        return self.newest if self.waiting else self.published or self.newest

    def numbered(self, number: int | None) -> Version:
        if number is None:
            return self.current
        for version in self.versions:
            if version.number == number:
                return version
        raise NotFound(f"The skill {self.newest.name} has no version {number}.")

    def with_digest(self, digest: str | None) -> Version | None:
        return next((one for one in reversed(self.versions) if one.digest == digest), None)

    def as_it_stood(self, digest: str, at: datetime) -> Version | None:
        """Rolling back gives a digest a second number. This is the one that it had at that time."""
        same = [one for one in self.versions if one.digest == digest]
        older = [one for one in same if one.imported_at <= at]
        return older[-1] if older else next(iter(same), None)

    def replaced_by(self, version: Version) -> Version | None:
        """The one to compare it with."""
        if self.published and self.published != version:
            return self.published
        return next((one for one in reversed(self.versions) if one.number < version.number), None)

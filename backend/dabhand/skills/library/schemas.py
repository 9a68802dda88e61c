"""The Library, as the page and the commands see it."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from dabhand.skills.declaration import RuntimeType
from dabhand.skills.found import SkillSource
from dabhand.skills.grants import Grants
from dabhand.skills.inspection.proposals import Proposal
from dabhand.skills.inspection.report import Finding, Opinion, Severity, Trial
from dabhand.skills.intake.shipment import Licence, Plugin, SkillOrigin
from dabhand.skills.packages.needs import MissingProgram, Package
from dabhand.skills.samples import Sample


class LibraryEntry(BaseModel):
    key: str
    """For routes. It is the name, unless another skill here has that too."""
    name: str
    original_name: str | None
    title: str
    description: str
    source: SkillSource
    runtime_type: RuntimeType | None
    state: Literal["published", "draft", "quarantined", "shadowed", "off"]
    is_published: bool
    shadowed_by: str | None = None
    """The key of the skill of its name that is used in its place."""
    is_off: bool
    is_pinned: bool
    has_update: bool
    """It is published, and a newer version is a draft or waits for approval."""
    is_written: bool = False
    """The version that is listed was saved here."""
    has_wizard: bool
    uses: int
    """The runs that used it, less those in test chats."""
    successes: int
    """Those of them that ended as done."""
    gravest: Severity | None
    """Of the findings in its newest version."""
    origin: SkillOrigin | None
    digest: str | None
    """Of the version that is listed, if the Library keeps its versions."""


class UsedSkill(BaseModel):
    name: str
    title: str
    version: str | None
    """As its SKILL.md stated it."""
    digest: str
    key: str | None = None
    """None if the Library no longer lists it."""
    number: int | None = None


class FileEntry(BaseModel):
    path: str
    size: int
    executable: bool


class FileText(BaseModel):
    path: str
    text: str | None
    """None if it is not text."""
    is_cut: bool


class FileChange(BaseModel):
    path: str
    kind: Literal["added", "removed", "changed"]
    diff: list[str]
    """Lines of a unified diff, from the first @@. Empty if `note` says why."""
    note: str | None = None


class Changes(BaseModel):
    since: int
    """The version that it is compared with."""
    files: list[FileChange]
    packages_added: list[str]
    packages_removed: list[str]


class Lacking(BaseModel):
    """What it needs, and would not find here."""

    programs: list[MissingProgram]
    mcp_servers: list[str]
    tools: list[str]
    """Other agents' tools that have no counterpart."""
    notes: list[str]


class VersionEntry(BaseModel):
    number: int
    digest: str
    version: str | None
    """As its SKILL.md states it."""
    note: str
    is_written: bool
    imported_by: str
    imported_at: datetime
    approved_by: str | None
    approved_at: datetime | None
    override: str | None
    is_published: bool


class ImportedVersion(BaseModel):
    number: int
    digest: str
    """Of all its files and its packages. An approval names it."""
    origin: SkillOrigin | None
    is_written: bool
    """Then it is published through its tests, and not approved."""
    plugin: Plugin | None
    findings: list[Finding]
    packages: list[Package]
    proposals: list[Proposal]
    grants: Grants | None
    """None until it is approved."""
    missing_secrets: list[str]
    """Those proposed or granted that have no stored value."""
    trial: Trial | None
    opinion: Opinion | None
    changes: Changes | None
    """Since the published version, or else the one before."""
    versions: list[VersionEntry]


class SkillDetail(LibraryEntry):
    version: str | None
    author: str | None
    licence: Licence | None
    runtime_type: RuntimeType
    triggers: list[str]
    not_for: list[str]
    argument_hint: str | None
    instructions: str
    keys: dict[str, str]
    """All of its front matter."""
    warnings: list[str]
    files: list[FileEntry]
    has_workflow: bool
    sample: Sample | None
    folder: str | None
    """Where one from the user's folder is."""
    imported: ImportedVersion | None

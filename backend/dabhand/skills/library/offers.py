"""An import, as the page and the commands see it: what is offered, chosen and taken."""

from typing import Literal

from pydantic import BaseModel

from dabhand.skills.inspection.report import Finding
from dabhand.skills.intake.shipment import Refused
from dabhand.text import Body

OnConflict = Literal["rename", "replace", "skip"]


class Clash(BaseModel):
    taken_by: Literal["bundled", "folder", "imported", "archive"]
    """Archive: an earlier skill in this same import."""
    message: str
    choices: list[OnConflict]
    """The one to suggest is first. Replace makes a new version."""
    free_name: str


class OfferedSkill(BaseModel):
    path: str
    name: str
    title: str
    description: str
    warnings: list[str]
    files: int
    size: int
    plugin: str | None
    wanted: bool
    clash: Clash | None


class Offer(BaseModel):
    id: str
    name: str
    skills: list[OfferedSkill]
    refused: list[Refused]
    notes: list[str]


class Pick(Body):
    path: str
    on_conflict: OnConflict | None = None
    """Without one, a taken name is refused."""
    name: str | None = None
    """To rename it to, in place of the free name that was offered."""


class Picks(Body):
    picks: list[Pick]
    approve: bool = False
    """Publish them too, with no grants."""


class TakenSkill(BaseModel):
    name: str
    original_name: str | None
    description: str
    version: int
    is_published: bool
    is_unchanged: bool
    """The Library had exactly this already."""
    warnings: list[str]
    findings: list[Finding]


class Taken(BaseModel):
    imported: list[TakenSkill]
    refused: list[Refused]
    skipped: list[str]


class ImportProgress(BaseModel):
    done: int
    total: int
    is_under_way: bool = False
    taken: Taken | None = None
    """Once it is over, for a page that was reloaded meanwhile."""


class CheckedSkill(BaseModel):
    """One that was looked at, and not taken."""

    name: str
    path: str
    warnings: list[str]
    findings: list[Finding]

"""Builds the services, tools and routes for making skills."""

from fastapi import APIRouter

from dabhand.skills.feature import SkillsFeature
from dabhand.storage.database import Database
from dabhand.tools.tool import AnyTool


class AuthoringFeature:
    """Its attributes are all that the rest of Dabhand uses."""

    def __init__(
        self,
        *,
        database: Database,
        skills: SkillsFeature,
    ) -> None:
        self.tools: list[AnyTool] = []
        self.routers: list[APIRouter] = []

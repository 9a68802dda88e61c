"""Builds the services, tools and routes for making skills."""

from fastapi import APIRouter

from dabhand.authoring.editing.feature import editor_routers
from dabhand.conversations.service import Conversations
from dabhand.runs.service import Runs
from dabhand.sandbox.service import Sandboxes
from dabhand.secrets.named import NamedSecrets
from dabhand.skills.feature import SkillsFeature
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database
from dabhand.tools.gate import Gate
from dabhand.tools.tool import AnyTool


class AuthoringFeature:
    """Its attributes are all that the rest of Dabhand uses."""

    def __init__(
        self,
        *,
        database: Database,
        blobs: Blobs,
        secrets: NamedSecrets,
        conversations: Conversations,
        runs: Runs,
        gate: Gate,
        sandboxes: Sandboxes,
        skills: SkillsFeature,
    ) -> None:
        self.tools: list[AnyTool] = []
        self.routers: list[APIRouter] = []
        self.routers += editor_routers(
            blobs=blobs,
            secrets=secrets,
            conversations=conversations,
            runs=runs,
            gate=gate,
            sandboxes=sandboxes,
            skills=skills,
        )

"""Builds the editor's services, and gives their routes."""

from fastapi import APIRouter

from dabhand.authoring.editing.permissions import Permissions
from dabhand.authoring.editing.routes import catalogue_routes, editing_routes
from dabhand.authoring.editing.service import Editor
from dabhand.authoring.editing.syntax import Syntax
from dabhand.authoring.editing.trying import Trying
from dabhand.conversations.service import Conversations
from dabhand.runs.service import Runs
from dabhand.sandbox.service import Sandboxes
from dabhand.secrets.named import NamedSecrets
from dabhand.skills.feature import SkillsFeature
from dabhand.storage.blobs import Blobs
from dabhand.tools.direct import DirectCalls
from dabhand.tools.gate import Gate


def editor_routers(
    *,
    blobs: Blobs,
    secrets: NamedSecrets,
    conversations: Conversations,
    runs: Runs,
    gate: Gate,
    sandboxes: Sandboxes,
    skills: SkillsFeature,
) -> list[APIRouter]:
    editor = Editor(skills, gate, secrets, Syntax(sandboxes, blobs))
    return [
        editing_routes(skills.shelves, editor, Trying(skills, gate)),
        catalogue_routes(Permissions(skills.service, gate), conversations, DirectCalls(gate, runs)),
    ]

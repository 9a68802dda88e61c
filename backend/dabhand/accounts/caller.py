"""The identity that every service and tool acts for."""

from dataclasses import dataclass
from enum import StrEnum

from dabhand.errors import Forbidden

FIRST_WORKSPACE = "default"


class Grant(StrEnum):
    READ_FILES = "files.read"
    WRITE_DRIVE = "drive.write"
    RUN_CODE = "code.run"
    USE_SKILLS = "skills.use"
    IMPORT_SKILLS = "skills.import"
    """Into quarantine."""
    WRITE_SKILLS = "skills.write"
    """Drafts, and trying them in a test chat."""
    PUBLISH_SKILLS = "skills.publish"
    MANAGE_MODELS = "models.manage"
    USE_TOOLS = "tools.use"
    """Those of MCP servers."""
    ADD_TOOLS = "tools.add"
    """An MCP server at a public address."""
    MANAGE_TOOLS = "tools.manage"
    """An admin's: secrets, approving skills, and MCP servers that run here or are private."""


@dataclass(frozen=True)
class Caller:
    user: str
    workspace: str
    grants: frozenset[Grant]
    scratch_drive: str | None = None
    """In a skill's test, it names the drive that stands in for the workspace's."""

    def require(self, grant: Grant) -> None:
        if grant not in self.grants:
            raise Forbidden(f"This needs the grant '{grant}'. Ask an admin for it.")


OWNER = Caller("owner", FIRST_WORKSPACE, frozenset(Grant))

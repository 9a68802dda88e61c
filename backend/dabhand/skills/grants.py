"""What a person lets one version of an imported skill do. It is kept beside the skill."""

from pydantic import ConfigDict

from dabhand.skills.capabilities import Capabilities
from dabhand.text import Body


class Grants(Body):
    model_config = ConfigDict(frozen=True, extra="forbid")

    capabilities: Capabilities = Capabilities()
    """These take the place of any that the skill declares."""
    commands: bool = False
    """Code that the model writes for this skill gets the capabilities too, as its scripts do."""
    runtime: bool = False
    """It may call the function or the MCP tool that is its `entry`."""
    image: bool = False
    """It may run in the image that it names, which is not Dabhand's."""
    always_apply: bool = False

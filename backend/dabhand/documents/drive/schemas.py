from pydantic import BaseModel, Field

from dabhand.documents.drive.planner import IfTaken
from dabhand.text import Body


class DrivePlace(BaseModel):
    path: str


class DrivePaths(Body):
    paths: list[str] = Field(min_length=1)


class DriveMoves(Body):
    moves: dict[str, str] = Field(min_length=1)
    """Each path, and the whole path that it is to have."""
    if_taken: IfTaken = "refuse"


class UploadLimit(BaseModel):
    most_mb: int

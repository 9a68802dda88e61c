"""A skill's `examples/sample.json`: a request to try, and the files to try it on."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from dabhand.conversations.paths import is_within
from dabhand.skills.discovery import Found, files_of


class Sample(BaseModel):
    request: str
    files: str | None = None
    """A file or folder beside `sample.json`."""
    inputs: dict[str, Any] = {}
    """For the skill's workflow."""


def sample_of(found: Found) -> Sample | None:
    try:
        return Sample.model_validate_json((found.folder / "examples/sample.json").read_bytes())
    except (OSError, ValidationError):
        return None


def sample_files(found: Found, sample: Sample) -> dict[str, Path]:
    """By the path that each gets in a conversation."""
    return {
        path.removeprefix("examples/"): file
        for path, file in files_of(found.folder).items()
        if is_within(path, f"examples/{sample.files}")
    }

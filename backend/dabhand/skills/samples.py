"""A skill's `examples/sample.json`: a request to try, and the files to try it on."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import BaseModel, ValidationError

from dabhand.conversations.paths import is_within
from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.found import Found

_FILE = "examples/sample.json"


class Sample(BaseModel):
    request: str
    files: str | None = None
    """A file or folder beside `sample.json`."""
    inputs: dict[str, Any] = {}
    """For the skill's workflow."""


def sample_of(found: Found) -> Sample | None:
    return _read(partial(found.read, _FILE)) if found.has(_FILE) else None


def sample_in(contents: Contents) -> Sample | None:
    file = contents.files.get(_FILE)
    return _read(file.read) if file else None


def _read(read: Callable[[], bytes]) -> Sample | None:
    try:
        return Sample.model_validate_json(read())
    except (OSError, ValidationError):
        return None


def sample_files(found: Found, sample: Sample) -> dict[str, SkillFile]:
    """By the path that each gets in a conversation."""
    return {
        path.removeprefix("examples/"): file
        for path, file in found.contents().files.items()
        if is_within(path, f"examples/{sample.files}")
    }

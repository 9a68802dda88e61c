"""The files that an agent gives with a call."""

import binascii
from base64 import b64decode
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from dabhand.cli.transfer import named_files
from dabhand.conversations.paths import clean_path
from dabhand.errors import BadInput, Forbidden, explain
from dabhand.wording import listed

ARGUMENT = "attached_files"


class Attachment(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str | None = None
    text: str | None = None
    base64: str | None = None
    path: str | None = None


_ATTACHMENTS = TypeAdapter(list[Attachment])


class Attachments:
    def __init__(self, folders: Sequence[Path]) -> None:
        """Only within `folders` may it name a path, or it could read any file through a skill."""
        self._folders = [folder.resolve() for folder in folders]

    @property
    def schema(self) -> dict[str, Any]:
        keys, ways = ["name", "text", "base64"], "a `name` with its `text` or `base64`"
        if self._folders:
            keys.append("path")
            ways += f", or the `path` of a file or folder in {self._allowed}"
        entry = {"type": "object", "properties": {key: {"type": "string"} for key in keys}}
        return {"type": "array", "items": entry, "description": f"Files to work on: each {ways}."}

    def gather(self, given: object) -> dict[str, bytes | Path]:
        try:
            attachments = _ATTACHMENTS.validate_python(given or [])
        except ValidationError as error:
            raise BadInput(f"Wrong {ARGUMENT}. {explain(error.errors())}.") from None
        paths = [self._permitted(Path(one.path)) for one in attachments if one.path]
        files: dict[str, bytes | Path] = {
            name: self._permitted(file) for name, file in named_files(paths).items()
        }
        for one in (one for one in attachments if not one.path):
            if (name := clean_path(one.name or "")) in files:
                raise BadInput(f"Two attached files are called '{name}'. Rename one.")
            files[name] = _content(one)
        return files

    def _permitted(self, path: Path) -> Path:
        """Links are followed first."""
        if not self._folders:
            raise Forbidden(
                "No path can be attached, since `dabhand mcp` was started without --files FOLDER. "
                "Give the file's `name` with its `text` or `base64`, or name a drive folder."
            )
        try:
            real = (self._folders[0] / path).resolve()
        except (ValueError, RuntimeError):
            raise BadInput(f"{str(path)!r} is not a path.") from None
        if not any(map(real.is_relative_to, self._folders)):
            raise Forbidden(f"{path} is outside {self._allowed}, so it cannot be attached.")
        if not (real.is_file() or real.is_dir()):
            raise BadInput(f"There is no file or folder {path}.")
        return self._folders[0] / path

    @property
    def _allowed(self) -> str:
        return listed([str(folder) for folder in self._folders], 20)


def _content(attachment: Attachment) -> bytes:
    if (attachment.text is None) == (attachment.base64 is None):
        raise BadInput(f"Give '{attachment.name}' either its `text` or its `base64`.")
    if attachment.base64 is None:
        return (attachment.text or "").encode(errors="replace")
    try:
        return b64decode("".join(attachment.base64.split()), validate=True)
    except (binascii.Error, ValueError):
        raise BadInput(f"The `base64` of '{attachment.name}' is not base64.") from None

"""What an attached folder last held, kept so that a restart while it is away forgets nothing."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from dabhand.documents.drive.attached.setting import HostFolder
from dabhand.documents.drive.contents import Contents


@dataclass(frozen=True)
class Sighting:
    contents: Contents = field(default_factory=Contents)
    identity: tuple[int, int] | None = None
    """The folder's device and inode."""


class Memory:
    def __init__(self, home: Path, host: HostFolder) -> None:
        key = hashlib.sha256(host.name.encode() + b"\0" + bytes(host.location)).hexdigest()
        self._file = home / "attached" / f"{key[:16]}.json"
        self._held: Sighting | None = None

    def recall(self) -> Sighting:
        try:
            self._held = TypeAdapter(Sighting).validate_json(self._file.read_bytes())
        except (OSError, ValidationError):
            return Sighting()
        return self._held

    def keep(self, sighting: Sighting) -> None:
        if sighting != self._held:
            self._file.parent.mkdir(exist_ok=True)
            draft = self._file.with_suffix(".draft")
            draft.write_bytes(TypeAdapter(Sighting).dump_json(sighting))
            draft.replace(self._file)
            self._held = sighting

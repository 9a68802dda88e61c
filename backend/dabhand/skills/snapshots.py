"""Content-hashed copies of skills. A run keeps to the copy that it first used."""

import codecs
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import InConversation
from dabhand.errors import BadInput, NotFound, TooLarge, suggest
from dabhand.runs.context import RunContext
from dabhand.sandbox.protocol import MB, MOST_BUNDLE_BYTES, Bundle
from dabhand.skills.discovery import Found, files_of
from dabhand.skills.front_matter import read_skill
from dabhand.skills.skill import Skill
from dabhand.storage.blobs import Blob, Blobs
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import NamedInWorkspace, Row

_MOST_FILES = 2000
_SHELLS = (".sh", ".bash")


class SnapshotRow(NamedInWorkspace, Row):
    __tablename__ = "skill_snapshots"

    digest: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    files: Mapped[dict[str, Any]]
    """By path: its hash, its size, and whether it may be run."""


class UseRow(InConversation, Row):
    __tablename__ = "skill_uses"

    run: Mapped[str] = mapped_column(primary_key=True)
    asked_for: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str]


@dataclass(frozen=True)
class Snapshot:
    skill: Skill
    bundle: Bundle

    def resolve(self, text: str) -> str:
        """A plain replacement. A skill's text never goes through a template engine."""
        return text.replace("${SKILL_DIR}", self.bundle.folder)

    @property
    def instructions(self) -> str:
        skill = self.skill
        steps = "\n".join(f"{number}. {step}" for number, step in enumerate(skill.steps, 1))
        references = "\n".join(f"- {reference}" for reference in skill.references)
        parts = [
            skill.body or ("" if steps else skill.description),
            steps and f"## Steps\n{steps}",
            references and f"## References\n{references}",
        ]
        return self.resolve("\n\n".join(filter(None, parts)))

    def path_of(self, given: str) -> str:
        """The path of one of its files, however its instructions spelled it."""
        name, files = self.bundle.name, self.bundle.files
        path = self.resolve(given).removeprefix(f"{self.bundle.folder}/").removeprefix("./")
        for spelling in (path, f"scripts/{path}"):
            if spelling in files:
                return spelling
        raise NotFound(f"The skill {name} has no file '{path}'. {suggest(path, files)}")


class Snapshots:
    def __init__(self, database: Database, blobs: Blobs) -> None:
        self._db = database
        self._blobs = blobs

    @threaded
    def used_by(self, run: RunContext, asked_for: str) -> Snapshot | None:
        query = (
            select(SnapshotRow)
            .join(UseRow, UseRow.digest == SnapshotRow.digest)
            .where(UseRow.run == run.id, UseRow.asked_for == asked_for)
        )
        with self._db.read(run.caller.workspace) as session:
            row = session.scalar(query)
        return self._open(row) if row else None

    @threaded
    def take(self, run: RunContext, asked_for: str, found: Found) -> Snapshot:
        row, workspace = self._row_of(found), run.caller.workspace
        row.workspace = workspace
        with self._db.write(workspace) as session:
            session.merge(row)
            session.merge(
                UseRow(
                    workspace=workspace,
                    conversation=run.conversation,
                    run=run.id,
                    asked_for=asked_for,
                    digest=row.digest,
                )
            )
        return self._open(row)

    @threaded
    def of(self, found: Found) -> Snapshot:
        """What a run would take now."""
        return self._open(self._row_of(found))

    def _row_of(self, found: Found) -> SnapshotRow:
        name, files = found.skill.name, self._copy(found)
        digest = hashlib.sha256(json.dumps([name, files]).encode()).hexdigest()
        return SnapshotRow(digest=digest, name=name, files=files)

    def _copy(self, found: Found) -> dict[str, Any]:
        try:
            files = files_of(found.folder)
            if (
                len(files) > _MOST_FILES
                or sum(f.stat().st_size for f in files.values()) > MOST_BUNDLE_BYTES
            ):
                raise TooLarge(
                    f"The skill in {found.folder} has more than {_MOST_FILES:,} files or "
                    f"{MOST_BUNDLE_BYTES // MB} MB. Take out what it does not need."
                )
            # Its SKILL.md may be a link to one that is kept elsewhere.
            files[found.file.name] = found.file
            declared = found.skill.declared
            entry = Path(declared.entry).name if declared.runtime_type == "shell" else None
            return {
                path: self._store(file, file.suffix.lower() in _SHELLS or file.name == entry)
                for path, file in files.items()
            }
        except OSError as error:
            raise BadInput(f"{error.filename} cannot be read: {error.strerror}.") from None

    def _store(self, file: Path, is_for_a_shell: bool) -> list[object]:
        content = file.read_bytes()
        if is_for_a_shell:
            content = _for_a_shell(content)
        blob = self._blobs.put(content)
        return [blob.sha256, blob.size, bool(file.stat().st_mode & 0o100)]

    def _open(self, row: SnapshotRow) -> Snapshot:
        files = {path: Blob(sha256, size) for path, (sha256, size, _) in row.files.items()}
        executable = frozenset(path for path, (_, _, runs) in row.files.items() if runs)
        instructions = files[min(path for path in files if path.lower() == "skill.md")]
        skill = read_skill(self._blobs.read(instructions), row.name)
        image = skill.declared.sandbox.image
        return Snapshot(skill, Bundle(row.name, row.digest, files, executable, image))


def _for_a_shell(script: bytes) -> bytes:
    """A shell cannot run a script as Windows saves it."""
    script = script.removeprefix(codecs.BOM_UTF8)
    is_from_windows = script.partition(b"\n")[0].endswith(b"\r")
    return script.replace(b"\r\n", b"\n") if is_from_windows else script

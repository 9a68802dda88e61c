"""Having skills scanned in a sandbox. The server parses none of their scripts."""

import json
import logging
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack

from anyio import to_thread
from pydantic import ValidationError

from dabhand.sandbox.jobs import Job
from dabhand.sandbox.protocol import MB
from dabhand.sandbox.service import Sandboxes
from dabhand.skills.contents import Contents
from dabhand.skills.inspection.report import Finding, Report
from dabhand.storage.blobs import Blobs

_JOB = Job("kit", "scan.jobs:scan_batch", seconds=120, output_bytes=7 * MB)
_BATCH_SKILLS, _BATCH_BYTES = 50, 16 * MB
_FILE_BYTES, _SKILL_BYTES = 2 * MB, 40 * MB
_HEAD_BYTES = 4096
"""Enough to tell what kind of file it is."""
_log = logging.getLogger(__name__)


class Scanner:
    def __init__(self, sandboxes: Sandboxes, blobs: Blobs) -> None:
        self._sandboxes = sandboxes
        self._blobs = blobs

    async def reports(self, workspace: str, skills: Sequence[Contents]) -> AsyncIterator[Report]:
        """One for each skill, in order."""
        done = 0
        while done < len(skills):
            batch = _first_batch(skills[done : done + _BATCH_SKILLS])
            # A skill is blamed only once it has failed with the whole of a job's time to itself.
            for report in await self._scan(workspace, batch) or [unscanned(batch[0])]:
                done += 1
                yield report

    async def report(self, workspace: str, skill: Contents) -> Report:
        return next(iter(await self._scan(workspace, [skill])), None) or unscanned(skill)

    async def _scan(self, workspace: str, batch: Sequence[Contents]) -> list[Report]:
        """As far as the job got."""
        with ExitStack() as stack:
            passing = self._blobs.passing(piece for skill in batch for piece in _packed(skill))
            blob = await to_thread.run_sync(stack.enter_context, passing)
            outcome = await self._sandboxes.read(f"library:{workspace}", _JOB, {"input": blob})
        reports = []
        for line in outcome.stdout.split("\n")[: len(batch)]:
            try:
                reports.append(Report.model_validate_json(line))
            except ValidationError as error:
                _log.warning(
                    "A scan stopped short (%s): %s",
                    outcome.exit_code,
                    error if line else outcome.stderr[-2000:],
                )
                break
        return reports


def _first_batch(skills: Sequence[Contents]) -> Sequence[Contents]:
    size = 0
    for count, skill in enumerate(skills):
        size += sum(min(file.size, _FILE_BYTES) for file in skill.files.values())
        if count and size > _BATCH_BYTES:
            return skills[:count]
    return skills


def _packed(skill: Contents) -> Iterator[bytes]:
    """Each file as a line of JSON and its first bytes, and then an empty line."""
    room = _SKILL_BYTES
    # The smallest first, so that large files cannot crowd out a script.
    for path, file in sorted(skill.files.items(), key=lambda item: item[1].size):
        content = file.read()
        given = content[: min(_FILE_BYTES, max(room, _HEAD_BYTES))]
        room -= len(given)
        yield json.dumps([path, len(given), len(given) < len(content)]).encode() + b"\n"
        yield given
    yield b"\n"


def unscanned(skill: Contents) -> Report:
    finding = Finding(
        kind="unscanned",
        severity="high",
        file=skill.instructions_path,
        line=1,
        excerpt="",
        explanation=(
            "The scan could not get through this skill, so none of it has been checked. "
            "Have someone read its files before you approve it."
        ),
    )
    return Report(findings=[finding])

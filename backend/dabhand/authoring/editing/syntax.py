"""Having scripts' syntax checked in a sandbox. The server parses none of them."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import PurePosixPath

from pydantic import TypeAdapter, ValidationError

from dabhand.authoring.editing.checks import Fault
from dabhand.sandbox.jobs import Job
from dabhand.sandbox.protocol import MB
from dabhand.sandbox.service import Sandboxes
from dabhand.skills.contents import Contents
from dabhand.skills.interpreters import runtime_of
from dabhand.storage.blobs import Blobs
from dabhand.wording import shortened

_MOST_SCRIPTS, _MOST_BYTES = 40, 5 * MB
_Line = TypeAdapter(tuple[str, int, str])


class Syntax:
    def __init__(self, sandboxes: Sandboxes, blobs: Blobs) -> None:
        self._sandboxes = sandboxes
        self._blobs = blobs

    async def faults(self, workspace: str, contents: Contents, first: set[str]) -> list[Fault]:
        """In a skill with very many scripts, those in `first` come before the rest."""
        scripts = sorted(_scripts_in(contents), key=lambda path: path not in first)[:_MOST_SCRIPTS]
        paths = {f"{n}{PurePosixPath(path).suffix.lower()}": path for n, path in enumerate(scripts)}
        if not paths:
            return []
        asked = json.dumps({name: runtime_of(name) for name in paths})
        job = Job("kit", "syntax:check_scripts", stdin=asked)
        with ExitStack() as stack:
            files = await asyncio.to_thread(
                lambda: {
                    name: stack.enter_context(self._blobs.passing([contents.files[path].read()]))
                    for name, path in paths.items()
                }
            )
            outcome = await self._sandboxes.read(f"library:{workspace}", job, files)
        return list(_faults_in(outcome.stdout, paths))


def _scripts_in(contents: Contents) -> Iterator[str]:
    for path, file in contents.files.items():
        if runtime_of(path) and file.size <= _MOST_BYTES and "node_modules/" not in path:
            yield path


def _faults_in(printed: str, paths: dict[str, str]) -> Iterator[Fault]:
    for line in printed.splitlines():
        with suppress(ValidationError, KeyError):
            name, number, message = _Line.validate_json(line)
            message = f"Syntax error: {shortened(message, 300).rstrip('.')}."
            yield Fault(file=paths[name], line=max(number, 1), message=message)

"""Checking a Word file against the ledger, and filling it in, in the readers' sandbox."""

from dataclasses import asdict, replace
from pathlib import PurePosixPath
from typing import Any

from dabhand.conversations.files import ConversationFiles, File
from dabhand.documents.readers import Readers
from dabhand.figures.handing.deliveries import Checked
from dabhand.figures.handing.earlier import Earlier, Recognised
from dabhand.figures.handing.tracing import Survey, trace
from dabhand.figures.ledger.service import Ledger
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blob

_FROM_ELSEWHERE = (
    "This file's figures were filled in by another Dabhand, or in a conversation that is gone, "
    "so they could not be checked again."
)


class WordFiles:
    def __init__(
        self, files: ConversationFiles, readers: Readers, ledger: Ledger, earlier: Earlier
    ) -> None:
        self._files = files
        self._readers = readers
        self._ledger = ledger
        self._earlier = earlier

    async def finish(self, run: RunContext, file: File) -> tuple[Blob, Checked]:
        survey = await self._survey(run, file)
        known = await self._earlier.recognise(run, survey.digest, survey.marks)
        is_from_elsewhere = bool(survey.marks) and not known
        if known or (survey.marks and survey.references):
            file = await self._rewrite(
                run, "reopen_word", file, asdict(known or Recognised({}, []))
            )
            survey = await self._survey(run, file)
        found = trace(survey, await self._ledger.all(run))
        checked = found.checked
        if found.texts or known:
            filling = {"texts": found.texts, "cited": found.cited, "caveats": checked.caveats}
            file = await self._rewrite(run, "fill_word", file, filling | {"digest": checked.digest})
        if is_from_elsewhere:
            checked = checked.model_copy(update={"caveats": [*checked.caveats, _FROM_ELSEWHERE]})
        return file.blob, checked

    async def _survey(self, run: RunContext, file: File) -> Survey:
        paths = [other.path for other in await self._files.all(run.caller, run.conversation)]
        # A report may name the files of the conversation that it was first made in.
        paths += {f.source.file for f in (await self._ledger.all(run)).values() if f.source}
        names = sorted({*paths, *(PurePosixPath(path).name for path in paths)})
        read = await self._readers.run(
            run.conversation, "survey_word", file, Survey, file_names=names
        )
        return read.result

    async def _rewrite(
        self, run: RunContext, job: str, file: File, request: dict[str, Any]
    ) -> File:
        read = await self._readers.run(run.conversation, job, file, type(None), **request)
        assert read.output
        return replace(file, blob=read.output)

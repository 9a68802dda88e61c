"""The tool `hand_over`."""

from pathlib import PurePosixPath
from typing import Any

from dabhand.accounts.caller import Grant
from dabhand.conversations.files import ConversationFiles, File
from dabhand.documents.readers import Readers
from dabhand.figures.deliveries import Deliveries, Delivery, Traced, Untraced
from dabhand.figures.ledger import Ledger
from dabhand.figures.tracing import Survey, Trace, trace
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blob
from dabhand.tools.tool import Arguments, Call, Result, Tool


class Path(Arguments):
    path: str
    """A file in the conversation."""


class HandedOver(Result):
    file: Delivery
    traced: list[Traced]
    untraced: list[Untraced]

    def for_model(self) -> dict[str, Any]:
        told: dict[str, Any] = {"shown_to_user": self.file.name, "traced": len(self.traced)}
        if self.untraced and (self.traced or any(number.resembles for number in self.untraced)):
            told["untraced"] = [number.model_dump() for number in self.untraced]
            told["next"] = (
                "These numbers were typed, so the user sees them marked as untraced. Put a "
                "reference in place of each one that is a figure, and hand the file over again."
            )
        return told


class HandOver(Tool[Path, HandedOver]):
    """Give the user a file to download. They see no file that you have not handed over.

    In a Word file, each reference such as {{f17}} or {{f17:.1%}} is filled in from the ledger,
    a Sources section is added, and any number that was typed instead is reported as untraced.
    Your own copy keeps its references. Other formats are given as they are, so write
    plain values (a Figure's .value) in those.
    """

    name = "hand_over"
    grant = Grant.READ_FILES
    arguments = Path
    result = HandedOver

    def __init__(
        self, files: ConversationFiles, readers: Readers, ledger: Ledger, deliveries: Deliveries
    ) -> None:
        self._files = files
        self._readers = readers
        self._ledger = ledger
        self._deliveries = deliveries

    async def run(self, call: Call, arguments: Path) -> HandedOver:
        run = call.run
        file = await self._files.get(run.caller, run.conversation, arguments.path)
        blob, digest = file.blob, None
        traced: list[Traced] = []
        untraced: list[Untraced] = []
        has_sources = False
        if file.path.lower().endswith(".docx"):
            figures = await self._ledger.all(run)
            found = trace(await self._survey(run, file), figures)
            traced, untraced, has_sources = found.traced, found.untraced, bool(figures)
            if found.texts:
                blob, digest = await self._fill(run, file, found), found.digest
        delivery = await self._deliveries.add(run, file.path, blob, digest, traced, untraced)
        # A file made from no source data, such as a letter, has nothing to be traced to.
        run.show("file", file.path, {**delivery.model_dump(), "checked": has_sources})
        return HandedOver(file=delivery, traced=traced, untraced=untraced)

    async def _survey(self, run: RunContext, file: File) -> Survey:
        paths = [other.path for other in await self._files.all(run.caller, run.conversation)]
        names = sorted({*paths, *(PurePosixPath(path).name for path in paths)})
        return (await self._readers.run(run, "survey_word", file, Survey, file_names=names)).result

    async def _fill(self, run: RunContext, file: File, found: Trace) -> Blob:
        filled = await self._readers.run(
            run,
            "fill_word",
            file,
            type(None),
            texts=found.texts,
            cited=found.cited,
            digest=found.digest,
        )
        assert filled.output
        return filled.output

    def doing(self, arguments: Path) -> str:
        return f"Checking {PurePosixPath(arguments.path).name}"

    def done(self, arguments: Path, result: HandedOver) -> str:
        if not result.traced:
            return f"Handed over {result.file.name}"
        places = len(result.traced) + len(result.untraced)
        return f"Traced {len(result.traced)} of {places} figures to their sources"

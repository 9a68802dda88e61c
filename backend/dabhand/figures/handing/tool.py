"""The tool `hand_over`."""

from collections.abc import Set
from pathlib import PurePosixPath
from typing import Any

from dabhand.accounts.caller import Grant
from dabhand.conversations.files import ConversationFiles, File
from dabhand.documents.readers import Readers
from dabhand.errors import BadInput
from dabhand.figures.handing.deliveries import Checked, Deliveries, Delivery, Traced, Untraced
from dabhand.figures.handing.earlier import Earlier
from dabhand.figures.handing.word_files import WordFiles
from dabhand.figures.ledger.service import Ledger
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blob
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool
from dabhand.wording import listed


class Path(Arguments):
    path: str
    """A file in the conversation."""


class HandedOver(Result):
    file: Delivery
    traced: list[Traced]
    untraced: list[Untraced]

    def for_model(self) -> dict[str, Any]:
        told: dict[str, Any] = {"shown_to_user": self.file.name, "traced": len(self.traced)}
        if self.file.caveats:
            told["user_is_warned"] = self.file.caveats
        if self.untraced and (self.traced or any(number.resembles for number in self.untraced)):
            told["untraced"] = [number.model_dump() for number in self.untraced]
            told["next"] = (
                "These numbers were typed, so the user sees them marked as untraced. Put a "
                "reference in place of each one that is a figure, and hand the file over again. "
                "But leave any that the user typed in a file of theirs, and tell them of it."
            )
        return told


class HandOver(Tool[Path, HandedOver]):
    """Give the user a file to download. They see no file that you have not handed over.

    In a Word file, each reference such as {{f17}} or {{f17:.1%}} is filled in from the ledger,
    a Sources section is added, and any number that was typed instead is reported as untraced.
    If the file was handed over before and edited since, its untouched figures stay traced.
    Your own copy keeps its references. Other formats are given as they are, so write
    plain values (a Figure's .value) in those.
    """

    name = "hand_over"
    grant = Grant.READ_FILES
    arguments = Path
    result = HandedOver

    def __init__(
        self,
        files: ConversationFiles,
        readers: Readers,
        ledger: Ledger,
        deliveries: Deliveries,
        earlier: Earlier,
    ) -> None:
        self._files = files
        self._readers = readers
        self._ledger = ledger
        self._deliveries = deliveries
        self._word_files = WordFiles(files, readers, ledger, earlier)

    async def run(self, call: Call, arguments: Path) -> HandedOver:
        run = call.run
        file = await self._files.get(run.caller, run.conversation, arguments.path)
        blob, checked = await self._finish(run, file)
        delivery = await self._deliveries.add(run, file, blob, checked)
        # A file made from no source data, such as a letter, has nothing to be traced to.
        is_checked = bool(checked.caveats or await self._ledger.all(run))
        run.show("file", file.path, {**delivery.model_dump(), "checked": is_checked})
        return HandedOver(file=delivery, traced=checked.traced, untraced=checked.untraced)

    async def finished(self, run: RunContext, file: File) -> Blob:
        """The file as a person gets it."""
        return (await self._finish(run, file))[0] if await self._ledger.all(run) else file.blob

    async def _finish(self, run: RunContext, file: File) -> tuple[Blob, Checked]:
        if file.path.lower().endswith(".docx"):
            return await self._word_files.finish(run, file)
        if figures := await self._ledger.all(run):
            await self._require_no_references(run, file, figures.keys())
        return file.blob, Checked()

    async def _require_no_references(self, run: RunContext, file: File, known: Set[str]) -> None:
        found = await self._readers.run(run.conversation, "find_references", file, list[str])
        if unfilled := [f"{{{{{id}}}}}" for id in found.result if id in known]:
            raise BadInput(
                f"'{file.path}' holds {listed(unfilled)}, and references are filled in only in "
                "Word files. Write each figure's .value instead."
            )

    def doing(self, arguments: Path) -> str:
        return f"Checking {PurePosixPath(arguments.path).name}"

    def done(self, arguments: Path, result: HandedOver) -> str:
        if not result.traced:
            return f"Handed over {result.file.name}"
        places = len(result.traced) + len(result.untraced)
        return f"Traced {len(result.traced)} of {places} figures to their sources"

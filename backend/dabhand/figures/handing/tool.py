"""The tool `hand_over`."""

from pathlib import PurePosixPath
from typing import Any

from dabhand.accounts.caller import Grant
from dabhand.conversations.files import ConversationFiles, File
from dabhand.figures.handing.checked import Traced, Untraced
from dabhand.figures.handing.deliveries import Deliveries, Delivery
from dabhand.figures.handing.finishing import Finishing
from dabhand.figures.ledger.service import Ledger
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blob
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool

_MOST_TOLD = 20
_MEND = (
    "The user sees these numbers marked as untraced. You have one chance to mend them: make each "
    "one a figure with dabhand_kit.figures, put its reference in its place, and hand the file over "
    "again. `resembles` names figures of the same value, which may or may not be the ones meant. "
    "Leave any that the user typed in a file of theirs, or that has no source, and say so."
)
_LEAVE = "The user sees these numbers marked as untraced. Do not try again. Tell them why, briefly."


class Path(Arguments):
    path: str
    """A file in the conversation."""


class HandedOver(Result):
    file: Delivery
    traced: list[Traced]
    untraced: list[Untraced]
    is_repeat: bool = False
    """This run has handed the file over before, with numbers that were untraced."""

    def for_model(self) -> dict[str, Any]:
        told: dict[str, Any] = {"shown_to_user": self.file.name}
        if self.file.checked:
            told["traced"] = len(self.traced)
        if self.file.caveats:
            told["user_is_warned"] = self.file.caveats
        if self.untraced and self.file.checked:
            told["untraced"] = [number.for_model() for number in self.untraced[:_MOST_TOLD]]
            if len(self.untraced) > _MOST_TOLD:
                told["untraced_in_all"] = len(self.untraced)
            told["next"] = _LEAVE if self.is_repeat else _MEND
        return told


class HandOver(Tool[Path, HandedOver]):
    """Give the user a file to download. They see no file that you have not handed over.

    In a docx, xlsx, pptx, PDF, CSV, Markdown or text file, each reference such as {{f17}} or
    {{f17:.1%}} is filled in from the ledger, and any other number is reported as untraced, unless
    the user gave it. Office files and PDFs gain a list of their sources. If the file was handed
    over before and edited since, its untouched figures stay traced. Your own copy keeps its
    references. Other formats are given as they are, so write plain values in those.
    """

    name = "hand_over"
    permissions = ("filesystem:read", "filesystem:write")
    grant = Grant.READ_FILES
    arguments = Path
    result = HandedOver
    is_repeatable = True

    def __init__(
        self, files: ConversationFiles, finishing: Finishing, ledger: Ledger, deliveries: Deliveries
    ) -> None:
        self._files = files
        self._finishing = finishing
        self._ledger = ledger
        self._deliveries = deliveries

    async def run(self, call: Call, arguments: Path) -> HandedOver:
        run = call.run
        file = await self._files.get(run.caller, run.conversation, arguments.path)
        blob, checked = await self._finishing.finish(run, file)
        before = await self._deliveries.of_run(run.caller, run.id)
        delivery = await self._deliveries.add(run, file, blob, checked)
        run.show("file", file.path, delivery.model_dump())
        return HandedOver(
            file=delivery,
            traced=checked.traced,
            untraced=checked.untraced,
            is_repeat=any(one.name == delivery.name and one.untraced for one in before),
        )

    async def finished(self, run: RunContext, file: File) -> Blob:
        """The file as a person gets it. It is recorded, so that it can be verified."""
        if not await self._ledger.all(run):
            return file.blob
        blob, checked = await self._finishing.finish(run, file)
        if checked.digest:
            await self._deliveries.add(run, file, blob, checked, is_shown=False)
        return blob

    def doing(self, arguments: Path) -> str:
        return f"Checking {PurePosixPath(arguments.path).name}"

    def done(self, arguments: Path, result: HandedOver) -> str:
        if not (result.traced and result.file.checked):
            return f"Handed over {result.file.name}"
        places = len(result.traced) + len(result.untraced)
        return f"Traced {len(result.traced):,} of {places:,} figures to their sources"

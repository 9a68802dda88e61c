"""Tools that change the drive. What one sends to the bin, a person has been shown first."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from datetime import tzinfo

from dabhand.accounts.caller import Grant
from dabhand.documents.drive.contents import Contents, Loss
from dabhand.documents.drive.planner import Planner
from dabhand.documents.drive.service import Drive
from dabhand.errors import Conflict
from dabhand.tools.call import Call
from dabhand.tools.tool import A, R, Tool
from dabhand.wording import counted

_MOST_NAMED = 50


class DriveTool(Tool[A, R]):
    grant = Grant.WRITE_DRIVE

    def __init__(self, drive: Drive) -> None:
        self._drive = drive
        # Two versions of a file can read alike in a sentence, so which was meant is kept here.
        self._meant: dict[tuple[str, ...], int] = {}

    @abstractmethod
    async def wish(self, call: Call, arguments: A) -> Callable[[Planner], R]: ...

    async def consequences(self, call: Call, arguments: A) -> Sequence[str]:
        losses = await self._drive.losses(call.run.caller, await self.wish(call, arguments))
        if sentences := in_words(losses, call.run.zone):
            self._meant.setdefault((call.run.id, call.id, *sentences), _mark(losses))
        return sentences

    async def run(self, call: Call, arguments: A) -> R:
        wish = await self.wish(call, arguments)

        def as_shown(plan: Planner) -> R:
            result = wish(plan)
            losses = plan.edit.losses
            shown = (call.run.id, call.id, *in_words(losses, call.run.zone))
            if losses and self._meant.pop(shown, None) != _mark(losses):
                raise Conflict(
                    "Nothing was done, since the drive changed after the user was asked. Try again."
                )
            return result

        await call.going_outside()
        return await self._drive.edit(call.run.caller, as_shown)


def in_words(losses: Sequence[Loss], zone: tzinfo | None) -> list[str]:
    losses = sorted(losses, key=lambda loss: loss.path)
    sentences = [_sentence(loss, zone) for loss in losses[:_MOST_NAMED]]
    if rest := losses[_MOST_NAMED:]:
        files = {path: file for loss in rest for path, file in loss.contents.files.items()}
        facts = _facts(Contents(files), zone)
        sentences.append(f"Do the same to {counted(len(files), 'more file')}{facts}.")
    if losses:
        lost = "deleted" if losses[0].reason == "deleted" else "replaced"
        sentences.append(f"What is {lost} goes to the drive's bin, where it can be restored.")
    return sentences


def _sentence(loss: Loss, zone: tzinfo | None) -> str:
    verb, facts = "Delete" if loss.reason == "deleted" else "Replace", _facts(loss.contents, zone)
    if loss.path in loss.contents.files:
        return f"{verb} “{loss.path}” on the drive{facts}."
    files = counted(len(loss.contents.files), "file")
    return f"{verb} the drive's folder “{loss.path}”, with {files} in it{facts}."


def _facts(contents: Contents, zone: tzinfo | None) -> str:
    if not contents.files:
        return ""
    at = max(file.saved_at for file in contents.files.values()).astimezone(zone)
    return f" ({_size(contents.size)}, last saved on {at.day} {at:%B %Y at %H:%M:%S})"


def _size(size: int) -> str:
    if size < 1000:
        return counted(size, "byte")
    return f"{size / 1e3:.0f} KB" if size < 999_500 else f"{size / 1e6:,.1f} MB"


def _mark(losses: Sequence[Loss]) -> int:
    return hash(frozenset(file for loss in losses for file in loss.contents.blobs.items()))

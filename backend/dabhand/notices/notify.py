"""`notify`."""

import asyncio
from pathlib import PurePosixPath

from pydantic import Field

from dabhand.accounts.caller import Grant
from dabhand.documents.drive.outputs import Outputs
from dabhand.errors import BadInput
from dabhand.figures.handing.answers import fill
from dabhand.figures.ledger.service import Ledger
from dabhand.notices.sending import HOW_TO_SET_UP, Channel, Notice, Sender, require_sendable
from dabhand.storage.blobs import Blob, Blobs
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool
from dabhand.wording import listed
from dabhand_kit.references import REFERENCE


class Notifying(Arguments):
    message: str = Field(min_length=1, max_length=100_000)
    """Plain text. References such as {{f17}} are filled in."""
    subject: str = Field("", max_length=300)
    channel: Channel | None = None
    """If left out: email where `to` is given, and else each one that is set up."""
    to: list[str] | str | None = None
    """Email addresses, in place of the usual ones."""
    files: list[str] = Field(default_factory=list, max_length=20)
    """Files of this conversation to attach. They are filled in, as hand_over does."""


class Notified(Result):
    sent: bool
    """False in a skill's test, which sends nothing."""
    channels: list[Channel]
    to: list[str]


class Notify(Tool[Notifying, Notified]):
    """Send a message to the team, outside this chat. Use it only when the user or a skill asks.

    Dabhand itself asks the user to approve the message, so do not ask first.
    """

    name = "notify"
    grant = Grant.USE_TOOLS
    permissions = ("network:https", "network:http", "network:smtp", "filesystem:read")
    needs_granting = True
    arguments = Notifying
    result = Notified

    def __init__(self, sender: Sender, outputs: Outputs, ledger: Ledger, blobs: Blobs) -> None:
        self._sender = sender
        self._outputs = outputs
        self._ledger = ledger
        self._blobs = blobs
        if not sender.channels:
            ways = ", or ".join(HOW_TO_SET_UP.values())
            self.off = f"notify is off until the operator sets {ways}."
        self.description += f"\n\nSet up: {listed(sender.channels) or 'nothing'}."
        if "email" in sender.channels:
            self.description += (
                f" Email usually goes to {listed(sender.usual_recipients, 20) or 'no one'}, "
                f"and may go only to {listed(sender.allowed_recipients, 20)}."
            )

    async def consequences(self, call: Call, arguments: Notifying) -> list[str]:
        """A person wrote a workflow's message, but a document can put words in a model's mouth."""
        if not call.by_model:
            return []
        channels, to = self._destinations(arguments)
        subject, message = await self._filled(call, arguments)
        files = await self._files(call, arguments)
        lines = [f"This goes to {_named(channels, to, len(to))}, and cannot be taken back."]
        for written, filled in ((arguments.subject, subject), (arguments.message, message)):
            if filled != written:
                lines.append(f"With its figures, it reads: {filled}")
        return [*lines, *(f"{name} is attached." for name in files)]

    async def run(self, call: Call, arguments: Notifying) -> Notified:
        channels, to = self._destinations(arguments)
        files = {
            name: await asyncio.to_thread(self._blobs.read, blob)
            for name, blob in (await self._files(call, arguments)).items()
        }
        notice = Notice(*await self._filled(call, arguments), files)
        if call.run.caller.scratch_drive:
            return Notified(sent=False, channels=channels, to=to)
        await call.going_outside()
        await self._sender.send_to_each(channels, notice, to)
        return Notified(sent=True, channels=channels, to=to)

    def _destinations(self, arguments: Notifying) -> tuple[list[Channel], list[str]]:
        sender, given = self._sender, arguments.to or []
        named = given.replace(";", ",").split(",") if isinstance(given, str) else given
        if named and arguments.channel == "webhook":
            raise BadInput("`to` is for email. A webhook's address is the operator's to set.")
        if channel := "email" if named else arguments.channel:
            sender.require(channel)
        usual = [one for one in sender.channels if one == "webhook" or sender.usual_recipients]
        channels = [channel] if channel else usual or sender.channels
        return channels, sender.recipients(named) if "email" in channels else []

    async def _filled(self, call: Call, arguments: Notifying) -> tuple[str, str]:
        figures = await self._ledger.all(call.run)
        for found in REFERENCE.finditer(f"{arguments.subject}\n{arguments.message}"):
            if found["id"] not in figures:
                raise BadInput(f"There is no figure {found['id']}, so nothing was sent.")
        return fill(arguments.subject, figures), fill(arguments.message, figures)

    async def _files(self, call: Call, arguments: Notifying) -> dict[str, Blob]:
        if not arguments.files:
            return {}
        _, files = await self._outputs.at(call.run, arguments.files)
        require_sendable(sum(blob.size for blob in files.values()))
        by_name = {PurePosixPath(path).name: blob for path, blob in files.items()}
        if len(by_name) < len(files):
            raise BadInput("Two of the files have one name. Rename one.")
        return by_name

    def doing(self, arguments: Notifying) -> str:
        return "Sending a message"

    def done(self, arguments: Notifying, result: Notified) -> str:
        where = _named(result.channels, result.to, 3)
        return f"Sent a message to {where}" if result.sent else f"A real run would tell {where}"


def _named(channels: list[Channel], to: list[str], most: int) -> str:
    return listed([*["the team's webhook"] * ("webhook" in channels), *to], most + 1)

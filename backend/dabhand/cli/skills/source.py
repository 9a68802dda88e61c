"""Telling a path from an address, and having the server open what is there."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import httpx

from dabhand.cli.client import Client
from dabhand.cli.reply import Reply, WrongUsage
from dabhand.cli.skills.library import Json
from dabhand.cli.skills.lines import plain
from dabhand.cli.skills.packing import packed
from dabhand.errors import BadInput, DabhandError
from dabhand.skills.intake.limits import arriving
from dabhand.text import well_formed
from dabhand_kit.clutter import is_clutter

_FILE_ENDING = re.compile(r"\.(zip|skill|tar|tgz|gz|bz2|xz|md)$", re.IGNORECASE)
_ADDRESS = re.compile(r"[a-z][a-z0-9+]*://|[\w.-]+@[\w.-]+:|(github|gitlab|gh):", re.IGNORECASE)
_ON_A_HOST = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?/[^/\s]")
_REPOSITORY = re.compile(r"[A-Za-z0-9][A-Za-z0-9-]*/[\w.-]+([/@#].*)?")
_PASTED = re.compile(r"[$>`\s]*(\w+=\S* )*(npx|pnpx|bunx|pnpm|yarn|npm|skills|git|gh|/plugin)\s")
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@|\?\S*")


@dataclass(frozen=True)
class Source:
    shown: str
    path: Path | None = None
    address: str = ""

    @classmethod
    def of(cls, given: str) -> Self:
        if given and os.path.exists(given):  # noqa: PTH110 (it does not raise on a long name)
            return cls(well_formed(given), Path(given))
        if _is_address(address := well_formed(given).strip()):
            return cls(_CREDENTIALS.sub("", address), address=address)
        raise WrongUsage(
            f"There is no file or folder '{plain(_CREDENTIALS.sub('', address))}'. "
            "Check its spelling, or give a whole address that begins with https://."
        )

    @contextmanager
    def offered(self, client: Client, reply: Reply) -> Iterator[Json]:
        """Whatever has not been taken by the end of the block is dropped."""
        try:
            offer = self._send(client, reply)
        except (DabhandError, OSError) as error:
            reason = _reason(error)
            reply.fields["refused"] = [{"path": self.shown, "reason": reason}]
            raise DabhandError(plain(reason)) from None
        reply.fields["refused"] = offer["refused"]
        try:
            yield {**offer, "notes": [*offer["notes"], *self._notes()]}
        finally:
            with suppress(DabhandError, httpx.TransportError):
                client.request("DELETE", f"/library/imports/{offer['id']}")

    def _send(self, client: Client, reply: Reply) -> Json:
        if self.path is None:
            reply.step(f"Fetching {plain(self.shown)}")
            fetched: Json = client.post("/library/imports/fetched", address=self.address)
            return fetched
        if not (self.path.is_dir() or self.path.is_file()):
            raise BadInput(f"{self.shown} is a device or a pipe. Give a file or a folder.")
        arriving().require(self.path.stat().st_size)  # The server answers only once all is sent.
        name = well_formed(Path(os.path.abspath(self.path)).name or "skills")  # noqa: PTH100
        with packed(self.path, name) if self.path.is_dir() else self.path.open("rb") as content:
            sent = client.request(
                "POST", "/library/imports", params={"name": name}, content=content
            )
        received: Json = sent.json()
        return received

    def _notes(self) -> list[str]:
        if not (self.path and self.path.name.lower() == "skill.md"):
            return []
        with suppress(OSError):
            names = (one.name for one in self.path.parent.iterdir())
            if any(name != self.path.name and not is_clutter(name) for name in names):
                return ["Only that file was read. To have those beside it too, name its folder."]
        return []


def is_a_name(given: str) -> bool:
    """Of a skill in the Library. A file or folder that is called so comes first."""
    return bool(re.fullmatch(r"(\w+:)?[\w-]+", given)) and not os.path.exists(given)  # noqa: PTH110


def is_pasted(line: str) -> bool:
    return bool(_PASTED.match(line))


def _reason(error: DabhandError | OSError) -> str:
    if isinstance(error, OSError):
        return f"{error.filename or 'It'} cannot be read: {error.strerror}."
    return str(error)


def _is_address(text: str) -> bool:
    """A mistyped path must not be sent out as a repository's name."""
    if is_pasted(text) or _ADDRESS.match(text):
        return True
    if os.path.lexists(text.partition("/")[0]):
        return False
    if _ON_A_HOST.match(text):
        return True
    return bool(_REPOSITORY.fullmatch(text)) and not _FILE_ENDING.search(text)

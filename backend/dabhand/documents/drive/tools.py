"""`save_to_drive`, `move_on_drive` and `delete_from_drive`."""

import re
from collections.abc import Callable
from posixpath import basename, dirname, join, splitext
from typing import Literal

from pydantic import Field

from dabhand.conversations.paths import DRIVE, clean_path, on_drive
from dabhand.documents.drive.approval import DriveTool
from dabhand.documents.drive.outputs import Outputs
from dabhand.documents.drive.planner import Planner
from dabhand.documents.drive.refusals import shown_path
from dabhand.documents.drive.service import Drive
from dabhand.errors import BadInput
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result
from dabhand.wording import listed

_FILE_ENDING = re.compile(r"\.[a-z][a-z0-9]{1,4}$", re.IGNORECASE)


class Saving(Arguments):
    path: str
    """A file or folder in the conversation."""
    to: str
    """A drive folder such as "drive/Reports", which is made if it is missing. To give a file
    another name, add that: "drive/Reports/November.docx"."""
    if_taken: Literal["replace", "keep_both"] = "replace"
    """If a different file has that name. Replacing asks the user; keep_both numbers the new one."""


class Placed(Result):
    path: str
    """Where it is now."""
    replaced: list[str]


class Saved(Placed):
    count: int


class SaveToDrive(DriveTool[Saving, Saved]):
    """Copy a file or folder from this conversation to the team's drive, where it lasts and any
    conversation can use it. Writing under drive/ in code does not do this.

    References such as {{f17}} are filled in, as hand_over does. Dabhand itself asks the user
    before anything is replaced.
    """

    name = "save_to_drive"
    permissions = ("filesystem:read", "drive:write")
    arguments = Saving
    result = Saved

    def __init__(self, drive: Drive, outputs: Outputs) -> None:
        super().__init__(drive)
        self._outputs = outputs

    async def wish(self, call: Call, arguments: Saving) -> Callable[[Planner], Saved]:
        (source,), files = await self._outputs.at(call.run, [arguments.path])

        def save(plan: Planner) -> Saved:
            place, name = on_drive(arguments.to), basename(source)
            if source in files:
                place = _file_place(plan, name, arguments.to)
            elif basename(place) != name:
                place = join(place, name)
            copies = {shown_path(f"{place}/{p.removeprefix(source)}"): b for p, b in files.items()}
            paths = plan.save(copies, arguments.if_taken)
            now_at = _in_full(paths[0] if source in files else place)
            return Saved(path=now_at, count=len(paths), replaced=_lost(plan))

        return save

    def doing(self, arguments: Saving) -> str:
        return f"Saving {basename(arguments.path.rstrip('/'))} to the drive"

    def done(self, arguments: Saving, result: Saved) -> str:
        return f"Saved {result.path}"


class Moving(Arguments):
    path: str
    """A file or folder on the drive, such as "drive/Inbox/a.pdf"."""
    to: str
    """A new name ("b.pdf"), a folder to put it in ("drive/Done/"), or its whole new path."""
    if_taken: Literal["replace", "keep_both"] = "replace"
    """If the name is taken. Replacing asks the user; keep_both numbers the one that is moved."""


class MoveOnDrive(DriveTool[Moving, Placed]):
    """Move or rename a file or folder on the team's drive. Missing folders are made."""

    name = "move_on_drive"
    permissions = ("drive:write",)
    arguments = Moving
    result = Placed

    async def wish(self, call: Call, arguments: Moving) -> Callable[[Planner], Placed]:
        old, new = _below_top(arguments.path), on_drive(arguments.to)

        def move(plan: Planner) -> Placed:
            if not plan.is_folder(old):
                place = _file_place(plan, basename(old), arguments.to)
            elif basename(new) != basename(old) and _is_folder(plan, arguments.to):
                place = join(new, basename(old))
            else:
                place = new
            if place == new and "/" not in arguments.to:
                place = join(dirname(old), new)
            (place,) = plan.move({old: shown_path(place)}, arguments.if_taken)
            return Placed(path=_in_full(place), replaced=_lost(plan))

        return move

    def doing(self, arguments: Moving) -> str:
        return f"Moving {basename(arguments.path.rstrip('/'))} on the drive"

    def done(self, arguments: Moving, result: Placed) -> str:
        return f"Moved {basename(arguments.path.rstrip('/'))} to {result.path}"


class Deleting(Arguments):
    paths: list[str] = Field(min_length=1)
    """Files or folders on the drive, such as "drive/Inbox/a.pdf"."""


class Deleted(Result):
    in_bin: list[str]


class DeleteFromDrive(DriveTool[Deleting, Deleted]):
    """Move files or folders from the team's drive to its bin, where the user can restore them.

    Dabhand itself asks the user to approve, so name them all in one call.
    """

    name = "delete_from_drive"
    permissions = ("drive:write",)
    arguments = Deleting
    result = Deleted

    async def wish(self, call: Call, arguments: Deleting) -> Callable[[Planner], Deleted]:
        def delete(plan: Planner) -> Deleted:
            plan.delete([_below_top(path) for path in arguments.paths])
            return Deleted(in_bin=_lost(plan))

        return delete

    def doing(self, arguments: Deleting) -> str:
        names = [basename(path.rstrip("/")) for path in arguments.paths]
        return f"Deleting {listed(names, 3)} from the drive"

    def done(self, arguments: Deleting, result: Deleted) -> str:
        return f"Moved {listed([basename(path) for path in result.in_bin], 3)} to the bin"


def _file_place(plan: Planner, name: str, to: str) -> str:
    """`to` is the file's own path only if it looks like one."""
    place = on_drive(to)
    looks_like_file = _FILE_ENDING.search(place) or splitext(place)[1] == splitext(name)[1] != ""
    is_file = not _is_folder(plan, to) and (looks_like_file or plan.is_file(place))
    return place if is_file else join(place, name)


def _is_folder(plan: Planner, to: str) -> bool:
    return to.endswith(("/", "\\")) or plan.is_folder(on_drive(to))


def _below_top(path: str) -> str:
    if place := on_drive(path):
        return place
    raise BadInput("That is the whole drive. Name a file or folder on it.")


def _in_full(place: str) -> str:
    return clean_path(f"{DRIVE}/{place}")


def _lost(plan: Planner) -> list[str]:
    return [_in_full(loss.path) for loss in plan.edit.losses]

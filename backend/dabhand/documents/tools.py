"""`list_files`, `choose_files` and `read_file`."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from pydantic import Field

from dabhand.accounts.caller import Grant
from dabhand.conversations.files import File
from dabhand.conversations.paths import DRIVE, clean_folder, is_within
from dabhand.documents.drive import Drive
from dabhand.documents.drive.attached.folder import Attachment
from dabhand.documents.excerpt import Excerpt, plain_text
from dabhand.documents.readers import Readers
from dabhand.documents.service import ATTACHED, Documents
from dabhand.documents.tree import draw_tree
from dabhand.errors import BadInput, NotFound
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import threaded
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool
from dabhand.wording import counted, listed

_ENCODED_ENDINGS = (".eml", ".htm", ".html", ".pdf", ".doc", ".xls", ".msg")
_ENCODED_START = re.compile(rb"\W{0,9}(?:rtf1|PDF-\d)")


class Folder(Arguments):
    folder: str = ""
    """Show only this folder, such as "drive" or "drive/Support"."""


class Tree(Result):
    tree: str
    count: int
    notes: list[str] = Field(default_factory=list)

    def for_model(self) -> str:
        tree = self.tree or "There are no files here. The user can attach some."
        return "\n".join([tree, *self.notes])


class ListFiles(Tool[Folder, Tree]):
    """List this conversation's files, and the team's drive (under drive/), as a tree.

    A large tree is summarised: list a folder to see more of it. List a zip, or an email with
    several attachments, to see the files in it. Other tools take those by path: `a.zip/b.docx`.
    """

    name = "list_files"
    permissions = ("filesystem:read", "drive:read")
    grant = Grant.READ_FILES
    arguments = Folder
    result = Tree

    def __init__(self, documents: Documents, drive: Drive) -> None:
        self._documents = documents
        self._drive = drive

    async def run(self, call: Call, arguments: Folder) -> Tree:
        folder = clean_folder(arguments.folder)
        paths = [p for p in await self._documents.visible(call.run) if is_within(p, folder)]
        if "." in folder and paths in ([], [folder]):
            paths = [file.path for file in await self._documents.members(call.run, folder)] or paths
        if not paths and folder not in ("", DRIVE):
            raise NotFound(f"There is no folder '{folder}'. List the files with no folder first.")
        return Tree(
            tree=draw_tree(paths),
            count=sum(not path.endswith("/") for path in paths),
            notes=list(_notes(self._drive.attachments(call.run.caller), folder)),
        )

    def doing(self, arguments: Folder) -> str:
        return "Looking through the files"

    def done(self, arguments: Folder, result: Tree) -> str:
        return f"Looked through {counted(result.count, 'file')}"


def _notes(attachments: list[Attachment], shown: str) -> Iterator[str]:
    for attached in attachments:
        place = f"{DRIVE}/{attached.name}"
        if not (is_within(place, shown) or is_within(shown, place)):
            continue
        if attached.read_only:
            yield f"{place} is read-only."
        if not attached.is_listed:
            yield f"{place} is still being listed, so files may be missing here."
        if attached.problem:
            yield attached.problem


class Choice(Arguments):
    folder: str | None = None
    """A folder or file that the user named. Leave it out if they named none."""
    endings: list[str] = Field(default_factory=list)
    """Keep only files with these endings, such as [".csv"]."""
    usual: str | None = None
    """A skill's own folder, to take in place of the one that was used last."""


class Chosen(Result):
    source: str
    """One name for all of them, which `extract` takes."""
    count: int
    files: list[str]


class ChooseFiles(Tool[Choice, Chosen]):
    """Settle which files a task is about: the folder named, else the attached files, else the
    drive folder that was used last.

    Code can open a drive file only after this, `extract` or `read_file` has named it.
    """

    name = "choose_files"
    permissions = ("filesystem:read", "drive:read")
    grant = Grant.READ_FILES
    arguments = Choice
    result = Chosen

    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    async def run(self, call: Call, arguments: Choice) -> Chosen:
        source, files = await self._documents.choose(call.run, arguments.folder, arguments.usual)
        endings = tuple(ending.lower() for ending in arguments.endings) or ("",)
        if not (paths := [file.path for file in files if file.path.lower().endswith(endings)]):
            wanted = f" ending in {listed(endings)}" if arguments.endings else ""
            is_zipped = any(file.path.lower().endswith(".zip") for file in files)
            remedy = "Attach one, or name one in the zip" if is_zipped else "Attach one"
            raise BadInput(f"There is no file{wanted} {_where(source)}. {remedy}.")
        return Chosen(source=source, count=len(paths), files=paths)

    def doing(self, arguments: Choice) -> str:
        return "Finding the files"

    def done(self, arguments: Choice, result: Chosen) -> str:
        return f"Found {counted(result.count, 'file')} {_where(result.source)}"


def _where(source: str) -> str:
    return "among those attached" if source == ATTACHED else f"in {source}"


class Reading(Arguments):
    path: str
    offset: int = Field(0, ge=0)


class ReadFile(Tool[Reading, Excerpt]):
    """Read one file as text: a document, a workbook, slides, a PDF, a scan, an email or a zip.

    Use it to answer a question about what a file says, or to see which fields a file has.
    Numbers that you copy from it cannot be traced: for figures, use `extract`.
    """

    name = "read_file"
    permissions = ("filesystem:read", "drive:read")
    grant = Grant.READ_FILES
    arguments = Reading
    result = Excerpt
    is_repeatable = True
    keeps_references = True

    def __init__(self, documents: Documents, readers: Readers, blobs: Blobs) -> None:
        self._documents = documents
        self._readers = readers
        self._blobs = blobs

    async def run(self, call: Call, arguments: Reading) -> Excerpt:
        file = await self._documents.one(call.run, arguments.path)
        if (text := await self._plain_text(file)) is None:
            scope = call.run.conversation
            text = (await self._readers.run(scope, "read_text", file, str, name=file.path)).result
        return Excerpt.of(text, arguments.offset)

    @threaded
    def _plain_text(self, file: File) -> str | None:
        if file.path.lower().endswith(_ENCODED_ENDINGS):
            return None
        content = self._blobs.read(file.blob)
        return None if _ENCODED_START.match(content) else plain_text(content)

    def doing(self, arguments: Reading) -> str:
        return f"Reading {PurePosixPath(arguments.path).name}"

    def done(self, arguments: Reading, result: Excerpt) -> str:
        return f"Read {PurePosixPath(arguments.path).name}"

"""`write_file` and `edit_file`. What they leave is the model's work, as if its code had made it."""

import asyncio
from pathlib import PurePosixPath

from pydantic import Field

from dabhand.accounts.caller import Grant
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.paths import DRIVE, WORKING_FOLDER, clean_path, is_within
from dabhand.documents.excerpt import plain_text
from dabhand.errors import BadInput, TooLarge
from dabhand.runs.context import RunContext
from dabhand.sandbox.made import MadeFiles
from dabhand.storage.blobs import Blobs
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool

_MOST_CHARACTERS = 1_000_000
_NOT_TEXT = (".docx", ".xlsx", ".pptx", ".pdf", ".doc", ".xls", ".zip", ".png", ".jpg", ".jpeg")


class Written(Result):
    path: str


class TextFiles:
    def __init__(self, files: ConversationFiles, made: MadeFiles, blobs: Blobs) -> None:
        self._files = files
        self._made = made
        self._blobs = blobs

    async def read(self, run: RunContext, path: str) -> str:
        file = await self._files.get(run.caller, run.conversation, _writable(path))
        if file.blob.size > _MOST_CHARACTERS:
            raise TooLarge(f"'{path}' is over 1 MB. Change it with run_python.")
        content = await asyncio.to_thread(self._blobs.read, file.blob)
        if plain_text(content) is None:
            raise BadInput(f"'{path}' is not UTF-8 text. Change it with run_python.")
        return content.decode()  # With its byte order mark, which Excel goes by.

    async def write(self, run: RunContext, path: str, text: str) -> Written:
        path = _writable(path)
        blob = await asyncio.to_thread(self._blobs.put, text.encode(errors="replace"))
        await self._made.note(run, [blob.sha256])
        await self._files.change(run.caller, run.conversation, "made", {path: blob})
        return Written(path=path)


def _writable(given: str) -> str:
    if given.startswith(("/", "~")) and not is_within(given, WORKING_FOLDER):
        name = PurePosixPath(given).name
        raise BadInput(f"'{given}' is outside the conversation. Use a path such as '{name}'.")
    path = clean_path(given)
    if is_within(path, DRIVE):
        raise BadInput(f"Write it outside {DRIVE}/, then put it there with save_to_drive.")
    if path.lower().endswith(_NOT_TEXT):
        raise BadInput(f"'{path}' is not a text file. Use the skill for its format, or code.")
    return path


class Writing(Arguments):
    path: str
    content: str = Field(max_length=_MOST_CHARACTERS)


class WriteFile(Tool[Writing, Written]):
    """Make or replace a text file among the conversation's files."""

    name = "write_file"
    permissions = ("filesystem:write",)
    grant = Grant.RUN_CODE
    arguments = Writing
    result = Written
    is_repeatable = True
    keeps_references = True

    def __init__(self, texts: TextFiles) -> None:
        self._texts = texts

    async def run(self, call: Call, arguments: Writing) -> Written:
        return await self._texts.write(call.run, arguments.path, arguments.content)

    def doing(self, arguments: Writing) -> str:
        return f"Writing {PurePosixPath(arguments.path).name}"

    def done(self, arguments: Writing, result: Written) -> str:
        return f"Wrote {PurePosixPath(result.path).name}"


class Editing(Arguments):
    path: str
    old: str = Field(min_length=1)
    new: str
    everywhere: bool = False


class EditFile(Tool[Editing, Written]):
    """Replace exact text in one of the conversation's text files."""

    name = "edit_file"
    permissions = ("filesystem:read", "filesystem:write")
    grant = Grant.RUN_CODE
    arguments = Editing
    result = Written
    is_repeatable = True
    keeps_references = True

    def __init__(self, texts: TextFiles) -> None:
        self._texts = texts

    async def run(self, call: Call, arguments: Editing) -> Written:
        if call.kept:  # A restart came after the change, which must not be made twice.
            return Written.model_validate(call.kept)
        path, old, new = arguments.path, arguments.old, arguments.new
        text = await self._texts.read(call.run, path)
        if "\r\n" in text:
            old, new = (one.replace("\r\n", "\n").replace("\n", "\r\n") for one in (old, new))
        if not (times := text.count(old)):
            raise BadInput(f"'{path}' does not hold that text. Read it, and copy `old` exactly.")
        if times > 1 and not arguments.everywhere:
            raise BadInput(f"'{path}' holds that {times} times. Give more, or set `everywhere`.")
        if len(text) + times * (len(new) - len(old)) > _MOST_CHARACTERS:
            raise TooLarge(f"'{path}' would be over 1 MB. Change it with run_python.")
        written = await self._texts.write(call.run, path, text.replace(old, new))
        await call.keep(written.model_dump())
        return written

    def doing(self, arguments: Editing) -> str:
        return f"Changing {PurePosixPath(arguments.path).name}"

    def done(self, arguments: Editing, result: Written) -> str:
        return f"Changed {PurePosixPath(result.path).name}"

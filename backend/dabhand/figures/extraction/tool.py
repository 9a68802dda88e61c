"""The tool `extract`."""

import json
import posixpath
from collections.abc import Sequence
from typing import Annotated

from pydantic import Discriminator, Field, Tag, TypeAdapter, ValidationError, field_validator

from dabhand.accounts.caller import Grant
from dabhand.conversations.files import ConversationFiles, File
from dabhand.documents.service import Documents
from dabhand.errors import BadInput, NotFound, TooLarge, explain
from dabhand.figures.extraction.fields import FieldSpec, FieldSpecs
from dabhand.figures.extraction.outcome import Outcome
from dabhand.figures.extraction.service import Extraction
from dabhand.sandbox.protocol import SKILLS_FOLDER
from dabhand.sandbox.service import FindBundle
from dabhand.storage.blobs import Blobs
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Tool
from dabhand.wording import counted

_MOST_FILES = 2000
_MOST_FIELDS_BYTES = 1_000_000


class Wanted(Arguments):
    files: list[str] = Field(min_length=1)
    """Files or whole folders. "." is everything that the user attached."""
    fields: Annotated[
        Annotated[FieldSpecs, Tag("list")] | Annotated[str, Tag("path")],
        Discriminator(lambda fields: "path" if isinstance(fields, str) else "list"),
    ]
    """The fields, or the path of a JSON file of them, such as a skill's (/skills/NAME/...)."""

    @field_validator("files", mode="before")
    @classmethod
    def _one_or_many(cls, files: object) -> object:
        return [files] if isinstance(files, str) else files


class Extract(Tool[Wanted, Outcome]):
    """Read the same fields from each of many documents. Use it for every figure that comes from
    a file, and give it all the relevant files in one call.

    For "how many" or "in total", give it every relevant file, such as their whole folder, and not
    only those that `search_documents` happened to return. Then compute from its file with code.

    Each value is checked against a quote and enters the ledger under a reference such as {{f3}}.
    You get counts, what needs review, the first 20 rows, and a `file` that holds all the rows.
    Never add up or retype the rows yourself.

    A file may hold several records (a row or a sheet for each), and a zip stands for its files.
    A raw table, such as an export with a row for each ticket, is not copied out: use code on it.

    It remembers what it has read. To add a field or a file, call it with the earlier ones too,
    unchanged: only what is new is read.
    """

    name = "extract"
    permissions = ("filesystem:read", "filesystem:write", "drive:read", "model")
    one_or_many = ("files",)
    grant = Grant.READ_FILES
    arguments = Wanted
    result = Outcome
    is_repeatable = True
    keeps_references = True

    def __init__(
        self,
        extraction: Extraction,
        documents: Documents,
        files: ConversationFiles,
        blobs: Blobs,
        find_bundle: FindBundle,
    ) -> None:
        self._extraction = extraction
        self._documents = documents
        self._files = files
        self._blobs = blobs
        self._find_bundle = find_bundle

    async def run(self, call: Call, arguments: Wanted) -> Outcome:
        run, fields = call.run, arguments.fields
        if isinstance(fields, str):
            fields = await self._fields_at(call, fields)
        if not (named := await self._documents.named(run, arguments.files)):
            raise BadInput("There are no files to read there. Attach some, or name a drive folder.")
        _require_few(named)
        _require_few(files := await self._documents.opened(run, named))
        found = await self._extraction.run(call, files, [field.for_kit() for field in fields])

        content = {
            "fields": [field.name for field in fields],
            "documents": [one.for_kit() for one in found],
        }
        blob = self._blobs.put(json.dumps(content, ensure_ascii=False).encode())
        path = f"extracted/{blob.sha256[:6]}.json"
        await self._files.change(run.caller, run.conversation, "made", {path: blob})

        outcome = Outcome.of(path, found)
        await run.set_review(call.id, outcome.review, cleared={f.path for f in (*named, *files)})
        return outcome

    async def _fields_at(self, call: Call, path: str) -> list[FieldSpec]:
        if not path.startswith(f"{SKILLS_FOLDER}/"):
            blob = (await self._files.get(call.run.caller, call.run.conversation, path)).blob
        else:
            skill = path.removeprefix(f"{SKILLS_FOLDER}/").partition("/")[0]
            bundle = await self._find_bundle(call.run, skill)
            if (inside := posixpath.relpath(path, bundle.folder)) not in bundle.files:
                raise NotFound(f"The skill {skill} has no file '{inside}'.")
            blob = bundle.files[inside]
        if blob.size > _MOST_FIELDS_BYTES:
            raise TooLarge(f"{path} is too large to be a list of fields.")
        try:
            text = self._blobs.read(blob).decode("utf-8-sig", errors="replace")
            return TypeAdapter(FieldSpecs).validate_json(text)
        except ValidationError as error:
            raise BadInput(f"{path} is not a list of fields. {explain(error.errors())}.") from None

    def doing(self, arguments: Wanted) -> str:
        return "Reading the documents"

    def done(self, arguments: Wanted, result: Outcome) -> str:
        documents = result.counts.get("read", 0)
        verb = "Reused what was read from" if 0 < documents == result.reused else "Read"
        if not (documents or result.review or result.decided):
            return f"Looked through {counted(sum(result.counts.values()), 'file')}"
        read = f"{verb} {counted(documents, 'document')}"
        read += f" ({counted(result.records, 'record')})" if result.records > documents > 0 else ""
        read += ", as was decided in review" if result.decided else ""
        return f"{read}, and had trouble with {len(result.review)}" if result.review else read


def _require_few(files: Sequence[File]) -> None:
    if len(files) > _MOST_FILES:
        raise TooLarge(
            f"That is {len(files):,} files, and {_MOST_FILES:,} is the most that can be read "
            "at once. Choose a smaller folder."
        )

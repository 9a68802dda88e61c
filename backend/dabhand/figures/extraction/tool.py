"""The tool `extract`."""

import json
from collections import Counter
from typing import Annotated, Any

from pydantic import Discriminator, Field, Tag, TypeAdapter, ValidationError, field_validator

from dabhand.accounts.caller import Grant
from dabhand.conversations.files import ConversationFiles
from dabhand.documents.service import Documents
from dabhand.errors import BadInput, NotFound, TooLarge, explain
from dabhand.figures.extraction.fields import FieldSpec, FieldSpecs
from dabhand.figures.extraction.service import Extracted, Extraction
from dabhand.runs.schemas import ReviewItem
from dabhand.sandbox.protocol import SKILLS_FOLDER
from dabhand.sandbox.service import FindBundle
from dabhand.storage.blobs import Blobs
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool
from dabhand.wording import counted, shortened

_MOST_FILES = 2000
_MOST_ROWS = 20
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


class Findings(Result):
    file: str
    """Everything that was read, for `dabhand_kit.figures.load`."""
    counts: dict[str, int]
    reused: int
    """How many of those that count as read did not have to be read again."""
    review: list[ReviewItem]
    unused: list[str]
    rows: list[dict[str, Any]]
    """The first few documents. Each value is followed by its reference."""


class Extract(Tool[Wanted, Findings]):
    """Read the same fields from each of many documents. Use it for every figure that comes from
    a file, and give it all the relevant files in one call.

    For "how many" or "in total", give it every relevant file, such as their whole folder, and not
    only those that `search_documents` happened to return. Then compute from its file with code.

    Each value is checked against a quote and enters the ledger under a reference such as {{f3}}.
    You get counts, what needs review, the first 20 rows, and a `file` that holds all the rows.
    Never add up or retype the rows yourself.

    It remembers what it has read in this conversation. To add a field or a file, call it with
    the earlier ones too, unchanged: only what is new is read.
    """

    name = "extract"
    grant = Grant.READ_FILES
    arguments = Wanted
    result = Findings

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

    async def run(self, call: Call, arguments: Wanted) -> Findings:
        run, fields = call.run, arguments.fields
        if isinstance(fields, str):
            fields = await self._fields_at(call, fields)
        if not (files := await self._documents.named(run, arguments.files)):
            raise BadInput("There are no files to read there. Attach some, or name a drive folder.")
        if len(files) > _MOST_FILES:
            raise TooLarge(
                f"That is {len(files):,} files, and {_MOST_FILES:,} is the most that can be read "
                "at once. Choose a smaller folder."
            )
        found = await self._extraction.run(call, files, [field.for_kit() for field in fields])

        content = {
            "fields": [field.name for field in fields],
            "documents": [one.for_kit() for one in found],
        }
        blob = self._blobs.put(json.dumps(content, ensure_ascii=False).encode())
        path = f"extracted/{blob.sha256[:6]}.json"
        await self._files.change(run.caller, run.conversation, "made", {path: blob})

        readings = [one.reading for one in found]
        review = [
            ReviewItem(file=r.file.path, reason=r.reason) for r in readings if r.status == "review"
        ]
        await run.set_review(call.id, review, cleared={file.path for file in files})
        return Findings(
            file=path,
            counts=Counter(str(reading.status) for reading in readings),
            reused=sum(reading.reused and reading.status == "read" for reading in readings),
            review=review,
            unused=[reading.file.path for reading in readings if reading.status == "unused"],
            rows=[_row(one) for one in found if one.values][:_MOST_ROWS],
        )

    async def _fields_at(self, call: Call, path: str) -> list[FieldSpec]:
        if not path.startswith(f"{SKILLS_FOLDER}/"):
            blob = (await self._files.get(call.run.caller, call.run.conversation, path)).blob
        else:
            skill, _, inside = path.removeprefix(f"{SKILLS_FOLDER}/").partition("/")
            if inside not in (files := (await self._find_bundle(call.run, skill)).files):
                raise NotFound(f"The skill {skill} has no file '{inside}'.")
            blob = files[inside]
        if blob.size > _MOST_FIELDS_BYTES:
            raise TooLarge(f"{path} is too large to be a list of fields.")
        try:
            text = self._blobs.read(blob).decode("utf-8-sig", errors="replace")
            return TypeAdapter(FieldSpecs).validate_json(text)
        except ValidationError as error:
            raise BadInput(f"{path} is not a list of fields. {explain(error.errors())}.") from None

    def doing(self, arguments: Wanted) -> str:
        return "Reading the documents"

    def done(self, arguments: Wanted, result: Findings) -> str:
        documents = result.counts.get("read", 0)
        verb = "Reused what was read from" if 0 < documents == result.reused else "Read"
        read = f"{verb} {counted(documents, 'document')}"
        return f"{read}, and had trouble with {len(result.review)}" if result.review else read


def _row(extracted: Extracted) -> dict[str, Any]:
    values = {
        name: counted(len(value), "record")
        if isinstance(value, list)
        else f"{shortened(value.value, 200)} {{{{{value.id}}}}}"
        for name, value in extracted.values.items()
    }
    return {"file": extracted.reading.file.path, "values": values}

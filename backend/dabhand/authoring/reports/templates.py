"""Taking a person's Word file as a report's template."""

from pydantic import BaseModel

from dabhand.accounts.caller import Caller
from dabhand.authoring.reports.blanks import guessed
from dabhand.authoring.reports.recipe import ReportTemplate
from dabhand.authoring.reports.schemas import TemplateWish
from dabhand.conversations.files import ConversationFiles, File
from dabhand.conversations.paths import clean_path, is_within
from dabhand.documents.readers import Readers
from dabhand.errors import BadInput, NotFound
from dabhand_kit.reports.parts import ReportBlank

GIVEN, READY = "given-template", "template"
"""Only what is in the second goes into the skill."""

_MOST_BLANKS = 200


class _Prepared(BaseModel):
    blanks: list[ReportBlank]
    has_placeholders: bool
    keeps_text: bool
    removed: list[str]
    standing: list[str]


class Templates:
    def __init__(self, files: ConversationFiles, readers: Readers) -> None:
        self._files = files
        self._readers = readers

    async def prepare(
        self, caller: Caller, conversation: str, wish: TemplateWish
    ) -> ReportTemplate:
        name = clean_path(wish.name).rpartition("/")[2]
        files = {file.path: file for file in await self._files.all(caller, conversation)}
        if not (given := files.get(f"{GIVEN}/{name}")):
            raise NotFound(f"The wizard no longer has '{name}' as you gave it. Choose it again.")
        read = await self._readers.run(
            conversation,
            "reports.jobs:template",
            File(name, given.blob, "upload"),
            _Prepared,
            keeps_text=wish.keeps_text,
        )
        found = read.result
        if len(found.blanks) > _MOST_BLANKS or not read.output:
            raise BadInput(f"'{name}' has more than {_MOST_BLANKS} placeholders. Take some out.")
        ready = f"{READY}/{name.rpartition('.')[0] or name}.docx"
        earlier = [
            p for p in files if is_within(p, READY) or (is_within(p, GIVEN) and p != given.path)
        ]
        await self._files.change(caller, conversation, "upload", {ready: read.output}, earlier)
        blanks = guessed(found.blanks, wish.recipe)
        return ReportTemplate(name=name, **{**dict(found), "blanks": blanks})

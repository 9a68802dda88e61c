"""Beginning a draft, from whatever a person has."""

import asyncio
import re
from collections.abc import AsyncIterable
from pathlib import PurePosixPath

from dabhand.accounts.caller import Caller, Grant
from dabhand.authoring.wizard.blueprint import Blueprint
from dabhand.authoring.wizard.schemas import WizardRemark, WizardStart
from dabhand.authoring.wizard.service import Wizard
from dabhand.authoring.wizard.starts.description import from_description
from dabhand.authoring.wizard.starts.passages import passages_of
from dabhand.authoring.wizard.starts.past import Past
from dabhand.authoring.wizard.starts.procedure import from_procedure
from dabhand.authoring.wizard.store import Draft, DraftStore, Work
from dabhand.conversations.files import File
from dabhand.conversations.paths import clean_path
from dabhand.conversations.uploads import Uploads
from dabhand.documents.readers import Readers
from dabhand.errors import BadInput, DabhandError, TooLarge
from dabhand.skills.library.shelves import Shelves
from dabhand.storage.blobs import Blobs
from dabhand_kit.reading.document import Line

_WHOLE_TEXT = "references/procedure.md"
_MOST_LINES, _MOST_CHARACTERS = 5000, 300_000
_MOST_STEPS, _LONGEST_NOTES = 60, 6000


class Starts:
    def __init__(
        self,
        wizard: Wizard,
        store: DraftStore,
        past: Past,
        shelves: Shelves,
        uploads: Uploads,
        readers: Readers,
        blobs: Blobs,
    ) -> None:
        self._wizard = wizard
        self._store = store
        self._past = past
        self._shelves = shelves
        self._uploads = uploads
        self._readers = readers
        self._blobs = blobs

    async def start(self, caller: Caller, start: WizardStart) -> Draft:
        if len(start.model_dump(exclude_none=True)) > 1:
            raise BadInput("A draft begins from one thing. Choose which.")
        if start.skill:
            return await self._reopen(caller, start.skill)
        if start.pattern:
            return await self._copy(caller, Work(pattern=start.pattern))
        if start.conversation:
            return await self._wizard.begin(
                caller, *await self._past.drafted(caller, start.conversation)
            )
        if len(text := start.description or "") > _MOST_CHARACTERS:
            raise TooLarge("That is too long for a description. Describe one task.")
        blueprint = await asyncio.to_thread(from_description, text)
        return await self._wizard.begin(caller, Work(blueprint=blueprint, source=text))

    async def from_file(
        self, caller: Caller, name: str, content: AsyncIterable[bytes], stated_size: int
    ) -> Draft:
        caller.require(Grant.WRITE_SKILLS)
        path = clean_path(name)
        file = File(path, await self._uploads.receive(path, content, stated_size), "upload")
        scope = f"wizard:{caller.workspace}:{caller.user}"
        read = self._readers.run(
            scope, "read_lines", file, list[Line], name=path, most=_MOST_LINES + 1
        )
        lines = (await read).result
        if len(lines) > _MOST_LINES or sum(len(line.text) for line in lines) > _MOST_CHARACTERS:
            raise TooLarge(f"'{path}' is too long for one skill. Give it the part about one task.")
        passages = await asyncio.to_thread(passages_of, lines)
        title = " ".join(re.split(r"[\s_-]+", PurePosixPath(path).stem)).capitalize()
        blueprint = await asyncio.to_thread(from_procedure, passages, title)
        text = "\n\n".join(one.written for one in passages)
        work, files = Work(blueprint=blueprint, source=text), {}
        if len(blueprint.steps) > _MOST_STEPS or len(blueprint.notes) > _LONGEST_NOTES:
            files[_WHOLE_TEXT] = await asyncio.to_thread(self._blobs.put, f"{text}\n".encode())
            work = _abridged(work)
        return await self._wizard.begin(caller, work, files)

    async def _reopen(self, caller: Caller, key: str) -> Draft:
        """A skill that is not the Library's own gets a copy there."""
        opened = await self._shelves.open(caller, key)
        opened.require_ours("change")
        origin = f"{opened.shelf}:{opened.skill.name}"
        for draft in await self._store.all(caller):
            if draft.work.origin == origin:
                return await self._wizard.open(caller, draft.id)
        # A copy takes the place of its original where it can, and otherwise gets a name of its own.
        can_shadow = opened.shelf not in ("library", "folder") and ":" not in opened.entry.key
        blueprint = Blueprint(name=opened.skill.name if can_shadow else "")
        return await self._copy(caller, Work(blueprint=blueprint, origin=origin))

    async def _copy(self, caller: Caller, work: Work) -> Draft:
        """A blank draft that catches up with a skill is a copy of it."""
        draft = await self._wizard.begin(caller, work)
        try:
            return await self._wizard.open(caller, draft.id)
        except DabhandError:
            await self._wizard.discard(caller, draft.id)
            raise


def _abridged(work: Work) -> Work:
    blueprint = work.blueprint.having(
        steps=work.blueprint.steps[:_MOST_STEPS],
        notes=f"The whole procedure is in `{_WHOLE_TEXT}`. Read it before you begin.",
    )
    notice = "The procedure is long, so only its main steps are here. The skill keeps all its text."
    return work.having(blueprint=blueprint, notices=[WizardRemark(step="steps", message=notice)])

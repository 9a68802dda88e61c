"""From what the agent asks for to a proposal. Each refusal tells it what to do instead."""

import asyncio
from dataclasses import dataclass

from dabhand.authoring.learning.edits import Replacement, SkillEdit, StoredFile
from dabhand.authoring.learning.parts import marks_of, passages_of
from dabhand.authoring.learning.store import LessonStore, Proposal
from dabhand.authoring.learning.wishes import SkillWish
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.paths import clean_path
from dabhand.errors import BadInput, NotFound, TooLarge, suggest
from dabhand.runs.context import RunContext
from dabhand.sandbox.protocol import MB
from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.feature import SkillsFeature
from dabhand.skills.front_matter import standard_name
from dabhand.skills.in_folder import NEVER_PART
from dabhand.storage.blobs import Blobs
from dabhand_kit.clutter import is_clutter

_MOST_BYTES = 20 * MB
_MOST_LINES = 2000
"""Of instructions. The card must be able to show them all."""
_ALL = "*"


@dataclass(frozen=True)
class Asking:
    skills: SkillsFeature
    store: LessonStore
    files: ConversationFiles
    blobs: Blobs

    async def proposal(self, run: RunContext, wish: SkillWish) -> Proposal:
        if not (await asyncio.to_thread(self.skills.service.standing, run.caller.workspace)).is_on:
            raise BadInput("Skills are switched off. An admin can switch them on in the Library.")
        if not (name := standard_name(wish.name.removeprefix("bundled:"))):
            raise BadInput("`name` needs letters or digits, such as weekly-summary.")
        edit = await (self._removal(run, name) if wish.remove else self._edit(run, name, wish))
        return Proposal(
            name=name,
            reason=wish.reason,
            edit=edit,
            is_draft=wish.draft and not wish.remove,
            conversation=run.conversation,
        )

    async def _removal(self, run: RunContext, name: str) -> Replacement:
        learned = await self.skills.versions.histories(run.caller.workspace, "learned")
        if name not in learned:
            raise NotFound(
                f"Only a learned skill can be removed, and '{name}' is not one. "
                f"{suggest(name, learned)} The user can switch any other off in the Library."
            )
        return Replacement()

    async def _edit(self, run: RunContext, name: str, wish: SkillWish) -> SkillEdit:
        known = await self._as_known(run, name)
        description = " ".join((wish.description or "").split()) or None
        instructions = (wish.instructions or "").replace("\r\n", "\n").strip()
        if len(instructions.splitlines()) > _MOST_LINES:
            raise TooLarge(f"`instructions` may have {_MOST_LINES:,} lines. Shorten them.")
        if not known and (wish.replacing or not (description and instructions)):
            raise BadInput(
                f"No skill '{name}' is in use yet, so give its `description` and all its "
                "`instructions`, and no `replacing`."
            )
        passage = (wish.replacing or "").strip()
        if passage and wish.instructions is None:
            raise BadInput("With `replacing`, give `instructions`: what takes its place.")
        learned = await self.skills.versions.history(run.caller.workspace, name, "learned")
        is_name_taken = known and not (learned or wish.draft)  # That is the refusal to give.
        if not (passage or is_name_taken):
            _require_whole(instructions, await asyncio.to_thread(passages_of, known, name))
        passage = "" if passage == _ALL else passage
        return SkillEdit(
            description=description,
            triggers=[" ".join(one.split()) for one in wish.triggers or []] or None,
            instructions=instructions if passage else instructions or None,
            replacing=passage or None,
            files=await self._files(run, wish.files),
            seen=await asyncio.to_thread(marks_of, known, name),
        )

    async def _as_known(self, run: RunContext, name: str) -> Contents | None:
        """The agent knows a draft only if it came out of this conversation."""
        caller = run.caller
        own = await self.store.all(caller.workspace, name=name, conversation=run.conversation)
        for history in await self.skills.versions.everywhere(caller.workspace, name=name):
            if history.newest.digest in {one.digest for one in own}:
                draft = await self.skills.shelves.version(caller, history, history.newest)
                return draft.snapshot.contents
        found = (await self.skills.service.catalogue(caller, run.conversation)).skills.get(name)
        return await asyncio.to_thread(found.contents) if found else None

    async def _files(
        self, run: RunContext, wanted: dict[str, str | None]
    ) -> dict[str, StoredFile | None]:
        taken: dict[str, StoredFile | None] = {}
        room = _MOST_BYTES
        for path, source in wanted.items():
            taken[path := _within_a_skill(path)] = None
            if source:
                blob = (await self.files.get(run.caller, run.conversation, source)).blob
                if (room := room - blob.size) < 0:
                    raise TooLarge(f"`files` may total {_MOST_BYTES // MB} MB. Leave data out.")
                content = await asyncio.to_thread(self.blobs.read, blob)
                file = SkillFile.of(content, content.startswith(b"#!"))
                taken[path] = await asyncio.to_thread(StoredFile.of, file, self.blobs)
        return taken


def _require_whole(instructions: str, known: dict[str, str]) -> None:
    """Models give one new rule where all the instructions are wanted."""
    if instructions.startswith("---"):
        raise BadInput("Leave the front matter out of `instructions`: it is written for you.")
    if 0 < len(instructions) * 2 < len(known.get("instructions", "")):
        raise BadInput(
            "That would take the place of all its instructions. To add to them, give a passage as "
            f'`replacing`, and repeat it with the addition. To replace all, give "{_ALL}".'
        )


def _within_a_skill(given: str) -> str:
    parts = (path := clean_path(given)).split("/")
    if "skill.md" in map(str.lower, parts):
        raise BadInput("SKILL.md cannot be among `files`. Give `description` and `instructions`.")
    if is_clutter(path) or any(part in NEVER_PART for part in parts):
        raise BadInput(f"'{path}' is named like a hidden or temporary file. Use another name.")
    return path

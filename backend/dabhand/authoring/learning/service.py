"""Learning as a whole: its tools, its part of the prompt, and the setting that turns it off."""

import asyncio
from importlib.resources import files as resources

from dabhand.accounts.caller import FIRST_WORKSPACE, Caller, Grant
from dabhand.accounts.preferences import Preferences
from dabhand.authoring.learning.asking import Asking
from dabhand.authoring.learning.context import CONTEXT, MOST_CONTEXT, Context, as_contents, text_in
from dabhand.authoring.learning.lessons import Lessons
from dabhand.authoring.learning.mirror import Mirror
from dabhand.authoring.learning.schemas import Learning
from dabhand.authoring.learning.store import LessonStore
from dabhand.authoring.learning.targets import Targets
from dabhand.authoring.learning.tools import SaveSkill, UpdateContext
from dabhand.conversations.files import ConversationFiles
from dabhand.errors import Conflict
from dabhand.settings import Settings
from dabhand.skills.feature import SkillsFeature
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database
from dabhand.tools.tool import AnyTool
from dabhand.wording import listed

_GUIDANCE = resources(__package__).joinpath("prompt.md").read_text(encoding="utf-8").strip()
_MOST_NAMED = 20


class LearningService:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        blobs: Blobs,
        files: ConversationFiles,
        skills: SkillsFeature,
    ) -> None:
        preferences, store = Preferences(database), LessonStore(database)
        self._is_on = settings.learning
        self._skills = skills.service
        self._context = context = Context(preferences)
        self._mirror = mirror = Mirror(settings, preferences, blobs, skills, context, store)
        self._lessons = Lessons(store, Targets(skills, context), mirror, skills.scanner, blobs)
        self.tools: list[AnyTool] = []
        if self._is_on:
            mirror.folder(FIRST_WORKSPACE)  # A wrong setting is told at once.
            skills.versions.on_change(mirror.on_change)
            asking = Asking(skills, store, files, blobs)
            self.tools += [SaveSkill(self._lessons, asking), UpdateContext(self._lessons)]

    @property
    def lessons(self) -> Lessons:
        if not self._is_on:
            raise Conflict("Learning is turned off. Whoever runs Dabhand can turn it on.")
        return self._lessons

    async def briefing(self, caller: Caller) -> str:
        """What the prompt gains."""
        if not self._is_on:
            return ""
        parts = []
        if Grant.WRITE_SKILLS in caller.grants:
            standing = await asyncio.to_thread(self._skills.standing, caller.workspace)
            learned = listed(sorted(standing.on("learned")), _MOST_NAMED) if standing.is_on else ""
            parts.append(f"{_GUIDANCE} You have learned: {learned}." if learned else _GUIDANCE)
        if text := await self._context.get(caller.workspace):
            parts.append(f"# {CONTEXT}\n\nThe team has asked you to remember this:\n\n{text}")
        return "\n\n".join(parts)

    async def overview(self, caller: Caller) -> Learning:
        caller.require(Grant.USE_SKILLS)
        if not self._is_on:
            return Learning(is_on=False, folder="", most_context=MOST_CONTEXT)
        return Learning(
            is_on=True,
            folder=str(self._mirror.folder(caller.workspace).path),
            problems=await self._mirror.sync(caller.workspace),
            waiting=await self._lessons.waiting(caller),
            context=await self._context.get(caller.workspace),
            most_context=MOST_CONTEXT,
        )

    async def write_context(self, caller: Caller, text: str, was: str) -> None:
        """A person's own words need no second click."""
        caller.require(Grant.PUBLISH_SKILLS)
        text = text_in(as_contents(text))
        async with self.lessons.deciding:
            if await self._context.get(caller.workspace) not in (was, text):
                raise Conflict("It was changed elsewhere while you wrote. Nothing was overwritten.")
            await self._context.set(caller.workspace, text)
        await self._mirror.sync(caller.workspace)

"""Checking what is asked of a schedule against the skill and the drive, as they are now."""

import json
from datetime import datetime
from typing import Any

from dabhand.accounts.caller import Caller
from dabhand.conversations.paths import DRIVE, folders_above, is_within, on_drive
from dabhand.documents.drive import Drive
from dabhand.documents.drive.refusals import shown_path
from dabhand.documents.places import locate
from dabhand.errors import BadInput, TooLarge
from dabhand.schedules.relative import is_about_time
from dabhand.schedules.results import as_file_name
from dabhand.schedules.schemas import ScheduleForm, SchedulePlan, ScheduleWish
from dabhand.schedules.sources import sources_of
from dabhand.storage.rows import now
from dabhand.wording import shortened, visible
from dabhand.workflows.forms import form_for
from dabhand.workflows.language.syntax import Workflow
from dabhand.workflows.service import Workflows
from dabhand.workflows.types import accept

_MOST_INPUT_CHARACTERS = 100_000
_USUAL_FOLDER = "Scheduled"


class Planning:
    def __init__(self, workflows: Workflows, drive: Drive) -> None:
        self._workflows = workflows
        self._drive = drive

    async def form(self, caller: Caller, name: str) -> ScheduleForm:
        skill, workflow = await self._workflows.published(caller, name)
        form = form_for(skill, workflow, "", now().date())
        return ScheduleForm(**dict(form), timely=_timely(workflow))

    async def draft(self, caller: Caller, wish: ScheduleWish) -> tuple[SchedulePlan, Workflow]:
        """Its inputs and folder are not checked, so it suits a form that is half filled in."""
        if len(json.dumps(wish.inputs, ensure_ascii=False)) > _MOST_INPUT_CHARACTERS:
            raise TooLarge(f"The inputs may be {_MOST_INPUT_CHARACTERS:,} characters at most.")
        wish = wish.checked()
        skill, workflow = await self._workflows.published(caller, wish.skill)
        name = visible(" ".join(wish.name.split()), 100) or shortened(skill.title, 100)
        folder = wish.folder.strip() or f"{_USUAL_FOLDER}/{as_file_name(name)}"
        filled = {**dict(wish), "name": name, "folder": folder, "timely": _timely(workflow)}
        return SchedulePlan(**filled), workflow

    async def plan(self, caller: Caller, wish: ScheduleWish) -> SchedulePlan:
        plan, workflow = await self.draft(caller, wish)
        plan = plan.model_copy(update={"folder": await self._folder(caller, plan.folder)})
        await self._inputs(caller, plan, workflow, next(plan.after(now())), is_due=False)
        return plan

    async def inputs(self, caller: Caller, plan: SchedulePlan, due: datetime) -> dict[str, Any]:
        """For a run that is about to start."""
        _, workflow = await self._workflows.published(caller, plan.skill)
        return await self._inputs(caller, plan, workflow, due, is_due=True)

    async def _inputs(
        self, caller: Caller, plan: SchedulePlan, workflow: Workflow, due: datetime, is_due: bool
    ) -> dict[str, Any]:
        given = plan.inputs_at(due)
        inputs = accept(workflow.inputs, given)
        sources = sources_of(workflow)
        places = [*sources.folders, *sources.files]
        usual = [] if (is_told := any(inputs[name] for name in places)) else sources.usual
        if sources.folders and not (is_told or usual):
            raise BadInput(f"The input `{places[0]}` is needed: the drive folder to read.")
        for name in filter(given.get, places):
            # A folder that is named for its month need not be there before then.
            if is_due or given[name] == plan.inputs[name]:
                inputs[name] = await self._place(caller, inputs[name])
        for read in filter(None, [*map(inputs.get, sources.folders), *sources.fixed, *usual]):
            if is_within(plan.folder.casefold(), on_drive(read).casefold()):
                raise BadInput(
                    f"Results would be saved inside '{read}', and read by the next run. "
                    "Choose a folder for them outside it."
                )
        return inputs

    async def _place(self, caller: Caller, name: str) -> str:
        """As the drive spells it."""
        if (path := on_drive(name)) and path in await self._drive.within(caller, [path]):
            return f"{DRIVE}/{path}"
        known = (await self._drive.contents(caller)).paths
        return locate(f"{DRIVE}/{path}", {DRIVE, *(f"{DRIVE}/{p}" for p in known)}, "on the drive")

    async def _folder(self, caller: Caller, name: str) -> str:
        if not (folder := on_drive(name)):
            raise BadInput("Name a folder of the drive for the results, such as Reports.")
        self._drive.require_writable(caller, shown_path(folder))
        way = [*folders_above(folder), folder]
        if files := (await self._drive.within(caller, way)).files.keys() & way:
            raise BadInput(f"'{min(files)}' is a file. Choose a folder for the results.")
        return folder


def _timely(workflow: Workflow) -> list[str]:
    return [one.name for one in workflow.inputs if is_about_time(one)]

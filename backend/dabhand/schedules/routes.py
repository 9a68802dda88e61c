from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.schedules.clock import Clock
from dabhand.schedules.planning import Planning
from dabhand.schedules.schemas import Occasion, Outlook, Schedule, ScheduleForm, ScheduleWish
from dabhand.schedules.service import Schedules


def routes(schedules: Schedules, planning: Planning) -> APIRouter:
    router = APIRouter(prefix="/schedules", tags=["schedules"])

    @router.get("")
    async def list_schedules(caller: SignedIn) -> list[Schedule]:
        return await schedules.all(caller)

    @router.post("")
    async def add_schedule(caller: SignedIn, body: ScheduleWish) -> Schedule:
        return await schedules.add(caller, body)

    @router.get("/form")
    async def get_schedule_form(caller: SignedIn, skill: str) -> ScheduleForm:
        return await planning.form(caller, skill)

    @router.post("/preview")
    async def preview_schedule(caller: SignedIn, body: ScheduleWish) -> Outlook:
        """Its next times, and what its relative inputs will then be. Nothing is saved."""
        return await schedules.preview(caller, body)

    @router.get("/{id}")
    async def get_schedule(caller: SignedIn, id: str) -> Schedule:
        return await schedules.get(caller, id)

    @router.put("/{id}")
    async def change_schedule(caller: SignedIn, id: str, body: ScheduleWish) -> Schedule:
        return await schedules.change(caller, id, body)

    @router.delete("/{id}", status_code=204)
    async def remove_schedule(caller: SignedIn, id: str) -> None:
        await schedules.remove(caller, id)

    return router


def control_routes(schedules: Schedules, clock: Clock) -> APIRouter:
    router = APIRouter(prefix="/schedules", tags=["schedules"])

    @router.post("/{id}/pause")
    async def pause_schedule(caller: SignedIn, id: str) -> Schedule:
        return await schedules.pause(caller, id)

    @router.post("/{id}/resume")
    async def resume_schedule(caller: SignedIn, id: str) -> Schedule:
        return await schedules.resume(caller, id)

    @router.post("/{id}/run")
    async def run_schedule(caller: SignedIn, id: str) -> Occasion:
        """Start it now, besides its own times."""
        started = await clock.run_now(caller, id)
        return next(one for one in (await schedules.get(caller, id)).runs if one.id == started)

    return router

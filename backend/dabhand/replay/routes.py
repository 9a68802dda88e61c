from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.replay.diff.schemas import RunDiff
from dabhand.replay.diff.service import Diffs
from dabhand.replay.outcome import ReplayOutcome
from dabhand.replay.service import Replays
from dabhand.runs.routes import Started


def routes(replays: Replays, diffs: Diffs) -> APIRouter:
    router = APIRouter(prefix="/runs/{id}", tags=["runs"])

    @router.post("/replay")
    async def replay_run(caller: SignedIn, id: str) -> Started:
        """Run its sandboxed steps again, as a new run that causes no outside effect."""
        return Started(run=await replays.start(caller, id))

    @router.get("/replay")
    async def get_replay_outcome(caller: SignedIn, id: str) -> ReplayOutcome:
        """For a replay that has ended: whether it came out as its original did."""
        return await replays.outcome(caller, id)

    @router.get("/diff/{other}")
    async def compare_runs(caller: SignedIn, id: str, other: str) -> RunDiff:
        """The first step that differs, and which figures changed from this run to the other."""
        return await diffs.between(caller, id, other)

    return router

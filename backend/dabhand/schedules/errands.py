"""Seeing an occasion through: starting its run, saving the result and telling its maker.

Each of the three may be done again with no effect, and the occasion is brought up to date last.
So after a crash at any point it simply carries on.
"""

import logging

from sqlalchemy.exc import IntegrityError

from dabhand.accounts.caller import Caller
from dabhand.accounts.service import Accounts
from dabhand.errors import UNEXPECTED, DabhandError
from dabhand.notices.inbox import Inbox, News
from dabhand.runs.scheduled import Scheduled
from dabhand.runs.schemas import Run
from dabhand.runs.service import Runs
from dabhand.schedules import news
from dabhand.schedules.claims import Claims
from dabhand.schedules.planning import Planning
from dabhand.schedules.results import Results
from dabhand.schedules.schemas import Occasion
from dabhand.workflows.forms import FilledForm
from dabhand.workflows.service import Workflows

_log = logging.getLogger(__name__)


class Errands:
    def __init__(
        self,
        accounts: Accounts,
        claims: Claims,
        planning: Planning,
        workflows: Workflows,
        runs: Runs,
        results: Results,
        inbox: Inbox,
    ) -> None:
        self._accounts = accounts
        self._claims = claims
        self._planning = planning
        self._workflows = workflows
        self._runs = runs
        self._results = results
        self._inbox = inbox

    async def start(self, workspace: str, occasion: Occasion) -> None:
        plan = occasion.plan
        try:
            caller = self._accounts.caller(occasion.user, workspace)
            form = FilledForm(
                skill=plan.skill,
                inputs=await self._planning.inputs(caller, plan, occasion.due_at),
                time_zone=plan.time_zone,
                use_model=plan.use_model,
            )
            scheduled = Scheduled(occasion.schedule or "", run=occasion.id)
            await self._workflows.start(caller, occasion.conversation, form, scheduled)
        except IntegrityError:
            pass  # Another worker has started it.
        except Exception as error:
            await self._fail(workspace, occasion, None, f"It could not start. {_why(error)}")
        else:
            await self._claims.record(workspace, occasion.id, occasion.id, "running")

    async def follow(self, workspace: str, occasion: Occasion, latest: str) -> None:
        try:
            caller = self._accounts.caller(occasion.user, workspace)
            await self._act_on(caller, occasion, await self._runs.get(caller, latest))
        except DabhandError as error:
            await self._fail(workspace, occasion, latest, str(error))

    async def tell(self, workspace: str, occasion: Occasion, what: News) -> None:
        await self._inbox.post(workspace, occasion.user, what)

    async def _act_on(self, caller: Caller, occasion: Occasion, run: Run) -> None:
        workspace, saved = caller.workspace, []
        match run.status:
            case "waiting":
                for question in await self._runs.questions.open(caller, run.id):
                    await self.tell(workspace, occasion, news.waits(occasion, run, question))
            case "review":
                await self.tell(workspace, occasion, news.needs_review(occasion, run))
            case "failed":
                raise DabhandError(run.error)
            case "done":
                saved = await self._save(caller, occasion, run)
                await self.tell(workspace, occasion, news.done(occasion, run, saved))
        if (run.id, run.status) != (occasion.run, occasion.status):
            await self._claims.record(workspace, occasion.id, run.id, run.status, saved)

    async def _save(self, caller: Caller, occasion: Occasion, run: Run) -> list[str]:
        try:
            return await self._results.save(caller, occasion, run)
        except Exception as error:
            raise DabhandError(
                f"Its result could not be saved to the drive, but the run has it. {_why(error)}"
            ) from None

    async def _fail(self, workspace: str, occasion: Occasion, run: str | None, error: str) -> None:
        await self.tell(workspace, occasion, news.failed(occasion, run, error))
        await self._claims.record(workspace, occasion.id, run, "failed", error=error)


def _why(error: Exception) -> str:
    if isinstance(error, DabhandError):
        return str(error)
    _log.error("A scheduled run went wrong", exc_info=error)
    return UNEXPECTED

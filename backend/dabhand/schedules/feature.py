"""Builds the services of schedules, and gives their routes."""

from dabhand.accounts.service import Accounts
from dabhand.documents.drive import Drive
from dabhand.figures.handing.deliveries import Deliveries
from dabhand.notices import routes as notices_routes
from dabhand.notices.inbox import Inbox
from dabhand.notices.sending import Sender
from dabhand.runs.service import Runs
from dabhand.schedules.claims import Claims
from dabhand.schedules.clock import Clock
from dabhand.schedules.errands import Errands
from dabhand.schedules.planning import Planning
from dabhand.schedules.results import Results
from dabhand.schedules.routes import control_routes, routes
from dabhand.schedules.service import Schedules
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database
from dabhand.workflows.service import Workflows


class SchedulesFeature:
    def __init__(
        self,
        *,
        database: Database,
        blobs: Blobs,
        accounts: Accounts,
        runs: Runs,
        drive: Drive,
        deliveries: Deliveries,
        sender: Sender,
        workflows: Workflows,
        is_lasting: bool,
    ) -> None:
        inbox, claims = Inbox(database, sender), Claims(database)
        planning, results = Planning(workflows, drive), Results(drive, deliveries, blobs)
        errands = Errands(accounts, claims, planning, workflows, runs, results, inbox)
        schedules, clock = Schedules(database, planning), Clock(claims, errands, is_lasting)
        runs.on_end(clock.hear_of_end)
        self.services = [inbox.running, clock.running]
        self.routers = [
            routes(schedules, planning),
            control_routes(schedules, clock),
            notices_routes.routes(inbox),
        ]

"""Builds the Library."""

from pathlib import Path

from dabhand.mcp_servers.service import McpServers
from dabhand.models.service import Models
from dabhand.sandbox.addresses import Addresses
from dabhand.sandbox.service import Sandboxes
from dabhand.secrets.named import NamedSecrets
from dabhand.settings import Settings
from dabhand.skills.copies import Copies
from dabhand.skills.inspection.opinion import Opinions
from dabhand.skills.inspection.scanner import Scanner
from dabhand.skills.inspection.trial import Trials
from dabhand.skills.intake.service import Intake
from dabhand.skills.library import import_routes, routes
from dabhand.skills.library.decisions import Decisions
from dabhand.skills.library.desk import Desk
from dabhand.skills.library.details import Details
from dabhand.skills.library.examiner import Examiner
from dabhand.skills.library.imports import Imports
from dabhand.skills.library.quarantine import Quarantine
from dabhand.skills.library.shelves import Shelves
from dabhand.skills.library.store import Versions
from dabhand.skills.packages.layers import Layers
from dabhand.skills.packages.programs import Programs
from dabhand.skills.service import Skills
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database


class LibraryFeature:
    """Its attributes are all that the rest of Dabhand uses."""

    def __init__(
        self,
        *,
        settings: Settings,
        folder: Path,
        database: Database,
        blobs: Blobs,
        secrets: NamedSecrets,
        models: Models,
        addresses: Addresses,
        sandboxes: Sandboxes,
        mcp_servers: McpServers,
        skills: Skills,
        copies: Copies,
        layers: Layers,
    ) -> None:
        versions, scanner, desk = Versions(database), Scanner(sandboxes, blobs), Desk()
        shelves = Shelves(skills, versions, copies)
        details = Details(shelves, secrets, addresses)
        decisions = Decisions(shelves, versions, copies, layers)
        quarantine = Quarantine(scanner, copies, versions)
        imports = Imports(Intake(settings, addresses, folder), desk, skills, versions, quarantine)
        examiner = Examiner(
            scanner, Trials(sandboxes), Opinions(models), Programs(sandboxes), mcp_servers, versions
        )
        self.running = desk.running
        self.routers = [
            import_routes.routes(imports, desk, examiner),
            routes.reading_routes(shelves, details),
            routes.examining_routes(shelves, details, examiner),
            routes.proposing_routes(addresses),
            routes.deciding_routes(shelves, details, decisions, imports),
        ]

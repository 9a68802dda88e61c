"""Builds the skills' services, tools and routes, and the Library."""

from functools import partial
from pathlib import Path

from dabhand import bundled
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.service import Conversations
from dabhand.documents.drive import Drive
from dabhand.documents.readers import Readers
from dabhand.mcp_servers.service import McpServers
from dabhand.models.embeddings import Embeddings
from dabhand.models.service import Models
from dabhand.sandbox.addresses import Addresses
from dabhand.sandbox.denials import Denials
from dabhand.sandbox.service import Sandboxes
from dabhand.secrets.named import NamedSecrets
from dabhand.settings import Settings
from dabhand.skills import approval_routes, routes
from dabhand.skills.access import SkillAccess
from dabhand.skills.approvals import Approvals
from dabhand.skills.attached.mirror import Mirror
from dabhand.skills.attached.service import Attached
from dabhand.skills.commands import Commands
from dabhand.skills.copies import Copies
from dabhand.skills.discovery import Folder
from dabhand.skills.drive_changes import DriveChanges
from dabhand.skills.found import Shelf
from dabhand.skills.inspection.opinion import Opinions
from dabhand.skills.inspection.scanner import Scanner
from dabhand.skills.inspection.trial import Trials
from dabhand.skills.intake.service import Intake
from dabhand.skills.library import import_routes, standing_routes, writing_routes
from dabhand.skills.library import routes as library_routes
from dabhand.skills.library.checkpoint import Checkpoint
from dabhand.skills.library.decisions import Decisions
from dabhand.skills.library.desk import Desk
from dabhand.skills.library.details import Details
from dabhand.skills.library.drafts import Drafts
from dabhand.skills.library.examiner import Examiner
from dabhand.skills.library.imports import Imports
from dabhand.skills.library.published import Published
from dabhand.skills.library.quarantine import Quarantine
from dabhand.skills.library.shelves import Shelves
from dabhand.skills.library.store import Versions
from dabhand.skills.library.switches import Switches
from dabhand.skills.packages.layers import Layers
from dabhand.skills.packages.programs import Programs
from dabhand.skills.places import skill_places
from dabhand.skills.routing.indexer import Indexer
from dabhand.skills.routing.records import Routings
from dabhand.skills.routing.service import Router
from dabhand.skills.routing.tool import SearchSkills
from dabhand.skills.run_script import RunScript
from dabhand.skills.runtimes.source import SkillTools
from dabhand.skills.scripts import Scripts
from dabhand.skills.service import Skills
from dabhand.skills.stages import Stages
from dabhand.skills.tools import ActivateSkill, ReadSkillFile
from dabhand.skills.uses import Uses
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database


class SkillsFeature:
    """Its attributes are all that the rest of Dabhand uses."""

    def __init__(
        self,
        *,
        settings: Settings,
        home: Path,
        database: Database,
        blobs: Blobs,
        conversations: Conversations,
        files: ConversationFiles,
        secrets: NamedSecrets,
        models: Models,
        embeddings: Embeddings,
        addresses: Addresses,
        denials: Denials,
        sandboxes: Sandboxes,
        mcp_servers: McpServers,
        drive: Drive,
        readers: Readers,
    ) -> None:
        copies = Copies(blobs)
        published = Published(database, copies)
        folder, uses = Folder(settings.own_skills), Uses(database)
        stages = Stages(database, conversations, copies, published)
        closed: list[Shelf] = [] if settings.learning else ["learned"]
        skills = Skills(folder, bundled.SKILLS, published, stages, copies, uses, closed)
        approvals = Approvals(database, skills, secrets, denials)
        access, drive_changes = SkillAccess(drive, secrets), DriveChanges(drive, files)
        layers = Layers(settings, skills, sandboxes, blobs, home / "packages")
        scripts = Scripts(approvals, access, drive_changes, sandboxes, layers)

        intake = Intake(settings, addresses, home / "imports")
        versions, scanner, desk = Versions(database), Scanner(sandboxes, blobs), Desk()
        attached = Attached(drive.hosts, home, Mirror(versions, copies, scanner, layers), published)
        drive.keep_out_of(partial(skill_places, [settings.own_skills, bundled.SKILLS], drive.hosts))
        shelves = Shelves(skills, attached, versions, copies, uses)
        checkpoint = Checkpoint(shelves, versions)
        imports = Imports(
            intake, desk, skills, versions, Quarantine(scanner, copies, versions, checkpoint)
        )
        drafts = Drafts(shelves, versions, copies, scanner, stages)
        details = Details(shelves, secrets, addresses)
        decisions = Decisions(shelves, versions, checkpoint, copies, layers)
        examiner = Examiner(
            scanner, Trials(sandboxes), Opinions(models), Programs(sandboxes), mcp_servers, versions
        )

        self.service = skills
        self.indexer = Indexer(skills, embeddings, home / "search" / "skills.db")
        versions.on_change(self.indexer.on_change)
        self.router = Router(skills, self.indexer)
        self.search = SearchSkills(skills, self.router)
        self.routings = Routings(database)
        self.approvals = approvals
        self.attached = attached
        self.copies = copies
        self.uses = uses
        self.stages = stages
        self.scanner = scanner
        self.scripts = scripts
        self.access = access
        self.drive_changes = drive_changes
        self.versions = versions
        self.shelves = shelves
        self.details = details
        self.drafts = drafts
        self.checkpoint = checkpoint
        self.desk = desk
        self.commands = Commands(skills, scripts, files)
        self.activate = ActivateSkill(skills, scripts, mcp_servers)
        self.read_file = ReadSkillFile(skills, readers, blobs)
        self.run_script = RunScript(skills, scripts)
        self.as_tools = SkillTools(skills, scripts, approvals, mcp_servers).all
        self.running = desk.running
        self.routers = [
            routes.routes(skills, self.router, files, blobs),
            approval_routes.routes(approvals),
            import_routes.routes(imports, desk, examiner),
            library_routes.reading_routes(shelves, details),
            library_routes.examining_routes(shelves, details, examiner),
            library_routes.proposing_routes(addresses),
            library_routes.deciding_routes(shelves, details, decisions, imports),
            writing_routes.routes(shelves, details, drafts),
            standing_routes.routes(skills, shelves, Switches(database)),
        ]

"""Builds the services and routes for testing and publishing skills."""

from dabhand.authoring.proof import routes
from dabhand.authoring.proof.judging.evidence import Gatherer
from dabhand.authoring.proof.keeping.service import Keeper
from dabhand.authoring.proof.keeping.trials import Trials
from dabhand.authoring.proof.library import LibraryTests
from dabhand.authoring.proof.publishing import Publisher
from dabhand.authoring.proof.running.bench import Bench
from dabhand.authoring.proof.running.chats import TestChats
from dabhand.authoring.proof.running.scripts import ScriptTests
from dabhand.authoring.proof.running.tasks import TaskTests
from dabhand.authoring.proof.service import Proving
from dabhand.authoring.proof.store import Proofs
from dabhand.authoring.proof.subject import Subjects
from dabhand.authoring.proof.under_way import UnderWay
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.service import Conversations
from dabhand.documents.drive import Drive
from dabhand.documents.readers import Readers
from dabhand.figures.handing.deliveries import Deliveries
from dabhand.models.service import Models
from dabhand.runs.service import Runs
from dabhand.sandbox.denials import Denials
from dabhand.sandbox.fleet import Fleet
from dabhand.settings import Settings
from dabhand.skills.feature import SkillsFeature
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database
from dabhand.tools.gate import Gate
from dabhand.workflows.checking import Checks
from dabhand.workflows.service import Workflows


class ProofFeature:
    """Its attributes are all that the rest of Dabhand uses."""

    def __init__(
        self,
        *,
        settings: Settings,
        database: Database,
        blobs: Blobs,
        conversations: Conversations,
        files: ConversationFiles,
        runs: Runs,
        gate: Gate,
        models: Models,
        fleet: Fleet,
        denials: Denials,
        drive: Drive,
        readers: Readers,
        deliveries: Deliveries,
        skills: SkillsFeature,
        workflows: Workflows,
    ) -> None:
        chats = TestChats(skills.stages, conversations, files, runs, drive, denials, blobs)
        gatherer = Gatherer(runs, files, deliveries, readers)
        tasks = TaskTests(chats, workflows, gatherer)
        scripts = ScriptTests(chats, min(300, settings.sandbox_most_seconds))
        bench = Bench(tasks, scripts, skills.router, Checks(skills.service, gate), models, fleet)
        subjects, under_way = Subjects(skills), UnderWay()
        tests = LibraryTests(subjects, Proving(bench, subjects), Proofs(database), conversations)
        publisher = Publisher(tests, skills.drafts)
        skills.checkpoint.objectors.append(publisher.objection)

        self.keeper = Keeper(Trials(database), runs, gatherer, files, drive, blobs)
        self.tests, self.gatherer = tests, gatherer
        self.running = under_way.running
        self.routers = [
            routes.running_routes(skills, tests, publisher, under_way),
            routes.changing_routes(skills, self.keeper),
        ]

"""Builds the services, tools and routes for making skills."""

from collections.abc import Callable

from fastapi import APIRouter

from dabhand.authoring.editing.feature import editor_routers
from dabhand.authoring.learning import routes as learning_routes
from dabhand.authoring.learning.service import LearningService
from dabhand.authoring.proof.feature import ProofFeature
from dabhand.authoring.reports import routes as report_routes
from dabhand.authoring.reports.samples import Samples
from dabhand.authoring.reports.templates import Templates
from dabhand.authoring.saving import routes as saving_routes
from dabhand.authoring.saving.checking import Reproduction
from dabhand.authoring.saving.reading import Chats
from dabhand.authoring.saving.service import Saving
from dabhand.authoring.tuning import routes as tuning_routes
from dabhand.authoring.tuning.scoring import Scoring
from dabhand.authoring.tuning.service import Tuning
from dabhand.authoring.wizard.feature import WizardFeature
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.service import Conversations
from dabhand.conversations.uploads import Uploads
from dabhand.documents.drive import Drive
from dabhand.documents.readers import Readers
from dabhand.documents.service import Documents
from dabhand.figures.handing.deliveries import Deliveries
from dabhand.figures.ledger.service import Ledger
from dabhand.models.service import Models
from dabhand.runs.service import Runs
from dabhand.sandbox.denials import Denials
from dabhand.sandbox.fleet import Fleet
from dabhand.sandbox.service import Sandboxes
from dabhand.secrets.named import NamedSecrets
from dabhand.settings import Settings
from dabhand.skills.feature import SkillsFeature
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database
from dabhand.tools.gate import Gate
from dabhand.tools.tool import AnyTool
from dabhand.workflows.service import Workflows


class AuthoringFeature:
    """Its attributes are all that the rest of Dabhand uses."""

    def __init__(
        self,
        *,
        database: Database,
        files: ConversationFiles,
        uploads: Uploads,
        settings: Settings,
        blobs: Blobs,
        secrets: NamedSecrets,
        conversations: Conversations,
        runs: Runs,
        gate: Gate,
        sandboxes: Sandboxes,
        models: Models,
        skills: SkillsFeature,
        fleet: Fleet,
        denials: Denials,
        drive: Drive,
        documents: Documents,
        readers: Readers,
        deliveries: Deliveries,
        ledger: Ledger,
        hide: Callable[[str], str],
        workflows: Workflows,
    ) -> None:
        proof = ProofFeature(
            settings=settings,
            database=database,
            blobs=blobs,
            conversations=conversations,
            files=files,
            runs=runs,
            gate=gate,
            models=models,
            fleet=fleet,
            denials=denials,
            drive=drive,
            readers=readers,
            deliveries=deliveries,
            skills=skills,
            workflows=workflows,
        )
        learning = LearningService(settings, database, blobs, files, skills)
        wizard = WizardFeature(
            database, blobs, conversations, files, uploads, models, documents, readers, skills
        )
        tuning = Tuning(skills.drafts, Scoring(skills.service, skills.router), models)
        chats = Chats(
            database, conversations, files, runs, gate, ledger, deliveries, workflows, hide
        )
        reproduction = Reproduction(proof.gatherer, drive, blobs)
        saving = Saving(chats, reproduction, readers, skills, proof.tests)

        self.testing = proof.running
        self.briefing = learning.briefing
        self.tools: list[AnyTool] = [*learning.tools, wizard.tool]
        self.routers: list[APIRouter] = [
            learning_routes.routes(learning),
            *proof.routers,
            *wizard.routers,
            saving_routes.routes(saving),
            *editor_routers(
                blobs=blobs,
                secrets=secrets,
                conversations=conversations,
                runs=runs,
                gate=gate,
                sandboxes=sandboxes,
                skills=skills,
            ),
            report_routes.routes(Samples(files, readers), Templates(files, readers)),
            tuning_routes.routes(skills.routings, skills.shelves, skills.details, tuning),
        ]

"""Builds the wizard's services, its tool and its routes."""

from dabhand.authoring.wizard import routes
from dabhand.authoring.wizard.checking import Checker
from dabhand.authoring.wizard.drafting.service import Drafter
from dabhand.authoring.wizard.planning import Planner
from dabhand.authoring.wizard.service import Wizard
from dabhand.authoring.wizard.starts.past import Past
from dabhand.authoring.wizard.starts.service import Starts
from dabhand.authoring.wizard.store import DraftStore
from dabhand.authoring.wizard.tool import DraftSkill
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.service import Conversations
from dabhand.conversations.uploads import Uploads
from dabhand.documents.readers import Readers
from dabhand.documents.service import Documents
from dabhand.models.service import Models
from dabhand.skills.feature import SkillsFeature
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database


class WizardFeature:
    def __init__(
        self,
        database: Database,
        blobs: Blobs,
        conversations: Conversations,
        files: ConversationFiles,
        uploads: Uploads,
        models: Models,
        documents: Documents,
        readers: Readers,
        skills: SkillsFeature,
    ) -> None:
        store, planner = DraftStore(database), Planner(skills.shelves, files, blobs)
        checker = Checker(planner, skills.router)
        wizard = Wizard(
            store,
            planner,
            checker,
            conversations,
            files,
            skills.drafts,
            skills.versions,
            skills.scanner,
        )
        past = Past(database, blobs, conversations, files, skills.shelves)
        starts = Starts(wizard, store, past, skills.shelves, uploads, readers, blobs)

        self.tool = DraftSkill(wizard, store, documents, files)
        self.routers = [
            routes.starting_routes(starts),
            routes.draft_routes(wizard),
            routes.drafting_routes(store, Drafter(models, files, readers)),
        ]

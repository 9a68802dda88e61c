"""Builds the drive, the readers and search, with their tools and routes."""

from pathlib import Path

from dabhand.accounts.preferences import Preferences
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.uploads import Uploads
from dabhand.documents.drive import Drive
from dabhand.documents.drive import routes as drive_routes
from dabhand.documents.members import Members
from dabhand.documents.pictures import Pictures, ViewPicture
from dabhand.documents.readers import Readers
from dabhand.documents.search import routes as search_routes
from dabhand.documents.search.citations import Citations
from dabhand.documents.search.service import Search
from dabhand.documents.search.sources import Sources
from dabhand.documents.search.tool import SearchDocuments
from dabhand.documents.service import Documents
from dabhand.documents.tools import ChooseFiles, ListFiles, ReadFile
from dabhand.models.embeddings import Embeddings
from dabhand.sandbox.service import Sandboxes
from dabhand.settings import Settings
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database
from dabhand.tools.tool import AnyTool


class DocumentsFeature:
    """What needs handed-over files, such as previews, is built once there are figures."""

    def __init__(
        self,
        *,
        settings: Settings,
        home: Path,
        database: Database,
        blobs: Blobs,
        files: ConversationFiles,
        uploads: Uploads,
        sandboxes: Sandboxes,
        embeddings: Embeddings,
    ) -> None:
        self.drive = drive = Drive(database, blobs, settings)
        self.readers = readers = Readers(sandboxes, blobs)
        self.service = Documents(files, drive, Preferences(database), Members(readers, blobs))
        self.pictures = Pictures(files, readers, blobs)
        sources = Sources(database, drive, files)
        self.search = Search(home / "search", sources, readers, embeddings)
        citations = Citations(database, sources)
        drive.on_change(self.search.drive_changed)
        self.reading_tools: list[AnyTool] = [
            ListFiles(self.service, drive),
            ChooseFiles(self.service),
            ReadFile(self.service, readers, blobs),
            ViewPicture(self.service, self.pictures),
            SearchDocuments(self.search, citations),
        ]
        self.routers = [
            drive_routes.routes(drive, uploads, blobs),
            search_routes.routes(self.search, citations),
        ]

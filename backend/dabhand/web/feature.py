"""Builds the tools that read the web and summarise it."""

from urllib.parse import unquote, urlsplit

from dabhand.conversations.files import ConversationFiles
from dabhand.documents.readers import Readers
from dabhand.figures.ledger.service import Ledger
from dabhand.models.service import Models
from dabhand.sandbox.addresses import Addresses
from dabhand.secrets.service import Secrets
from dabhand.settings import Settings
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database
from dabhand.tools.tool import AnyTool
from dabhand.web.content_extractor import ContentExtractor
from dabhand.web.downloads import Downloads
from dabhand.web.fetching import Fetcher
from dabhand.web.http_get import HttpGet
from dabhand.web.llm_summarizer import LlmSummarizer
from dabhand.web.pages import Pages
from dabhand.web.search import WebSearch
from dabhand.web.searxng import Searxng


class WebFeature:
    def __init__(
        self,
        *,
        settings: Settings,
        database: Database,
        blobs: Blobs,
        files: ConversationFiles,
        secrets: Secrets,
        addresses: Addresses,
        readers: Readers,
        models: Models,
        ledger: Ledger,
    ) -> None:
        address = settings.searxng_url.get_secret_value() if settings.searxng_url else ""
        if password := urlsplit(address).password:
            secrets.watch(unquote(password))
        self.searxng = Searxng(address) if address else None
        self.hosts = settings.web_hosts
        fetcher, downloads = Fetcher(self.hosts, addresses), Downloads(files, blobs)
        self.tools: list[AnyTool] = [
            WebSearch(self.searxng),
            ContentExtractor(Pages(fetcher, readers, blobs, database), downloads, bool(address)),
            HttpGet(fetcher, downloads),
            LlmSummarizer(models, ledger),
        ]

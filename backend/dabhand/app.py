"""Builds the services, and registers each feature's tools and routes."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from secrets import token_urlsafe

from fastapi import APIRouter

from dabhand.accounts import routes as accounts_routes
from dabhand.accounts.caller import FIRST_WORKSPACE
from dabhand.accounts.service import Accounts
from dabhand.agent import routes as agent_routes
from dabhand.agent.chat import Chat
from dabhand.agent.offers import Offers
from dabhand.agent.parts import Parts
from dabhand.agent.summaries import Summaries
from dabhand.agent.without_model import WithoutModel
from dabhand.authoring.feature import AuthoringFeature
from dabhand.conversations import file_routes
from dabhand.conversations import routes as conversations_routes
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.service import Conversations
from dabhand.conversations.uploads import Uploads
from dabhand.documents import routes as documents_routes
from dabhand.documents.drive.outputs import Outputs
from dabhand.documents.drive.tools import DeleteFromDrive, MoveOnDrive, SaveToDrive
from dabhand.documents.feature import DocumentsFeature
from dabhand.documents.previews import routes as previews_routes
from dabhand.documents.previews.service import Previews
from dabhand.documents.writing import EditFile, TextFiles, WriteFile
from dabhand.figures.feature import FiguresFeature
from dabhand.history import routes as history_routes
from dabhand.history.service import History
from dabhand.mcp_servers import routes as mcp_routes
from dabhand.mcp_servers.service import McpServers
from dabhand.models import routes as models_routes
from dabhand.models.embeddings import Embeddings
from dabhand.models.providers import ignore_foreign_settings
from dabhand.models.service import Models
from dabhand.notices.notify import Notify
from dabhand.notices.sending import Sender
from dabhand.operations import routes as operations_routes
from dabhand.operations.doctor import Doctor
from dabhand.operations.outside import Outside
from dabhand.registry.feature import RegistryFeature
from dabhand.replay.feature import replay_feature
from dabhand.runs import routes as runs_routes
from dabhand.runs.service import Runs
from dabhand.sandbox import routes as sandbox_routes
from dabhand.sandbox.addresses import Addresses
from dabhand.sandbox.denials import Denials
from dabhand.sandbox.fleet import Fleet
from dabhand.sandbox.made import MadeFiles
from dabhand.sandbox.service import Sandboxes
from dabhand.sandbox.tools import RunPython, RunShell
from dabhand.schedules.feature import SchedulesFeature
from dabhand.secrets import routes as secrets_routes
from dabhand.secrets.logs import masked_logs
from dabhand.secrets.named import NamedSecrets
from dabhand.secrets.service import Secrets
from dabhand.serving.feature import serving_routes
from dabhand.settings import Settings
from dabhand.skills.feature import SkillsFeature
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database, sqlite_url
from dabhand.storage.home import Home
from dabhand.telemetry.service import exporting
from dabhand.tools import log_routes, question_routes
from dabhand.tools import routes as tools_routes
from dabhand.tools.ask_user import AskUser
from dabhand.tools.direct import DirectCalls
from dabhand.tools.gate import Gate
from dabhand.web.feature import WebFeature
from dabhand.workflows import check_routes
from dabhand.workflows import routes as workflows_routes
from dabhand.workflows.checking import Checks
from dabhand.workflows.service import Workflows


class App:
    """One Dabhand, on a home that this process has claimed."""

    def __init__(self, settings: Settings, home: Home, is_lasting: bool = False) -> None:
        """`is_lasting` is false where it serves only one command."""
        ignore_foreign_settings()
        self.token = (
            settings.token.get_secret_value()
            if settings.token
            else home.key("token", token_urlsafe)
        )
        self.accounts = accounts = Accounts(self.token, home.mark)

        database = Database(settings.database_url or sqlite_url(home.folder / "dabhand.db"))
        database.migrate()
        blobs = Blobs(home.folder / "blobs")
        conversations = Conversations(database)
        uploads = Uploads(blobs, settings.upload_mb)
        files = ConversationFiles(database, uploads)
        runs = Runs(database, accounts, home.folder / "dbos.db")
        secrets = Secrets(database, home)
        secrets.watch(*settings.secrets)
        secrets.watch_stored(FIRST_WORKSPACE)
        gate = Gate(database, secrets, settings.ask_before)
        direct_calls = DirectCalls(gate, runs)
        named_secrets = NamedSecrets(secrets)
        sender = Sender(settings, secrets)
        models = Models(settings, database, secrets)
        fleet = Fleet(settings, home, blobs)
        denials = Denials(database)
        addresses = Addresses(settings.private_hosts)
        made = MadeFiles(database)
        sandboxes = Sandboxes(fleet, files, made, denials, addresses)
        mcp_servers = McpServers(home.folder, database, secrets, addresses, files, blobs)
        embeddings = Embeddings(settings, home.folder / "models")
        documents = DocumentsFeature(
            settings=settings,
            home=home.folder,
            database=database,
            blobs=blobs,
            files=files,
            uploads=uploads,
            sandboxes=sandboxes,
            embeddings=embeddings,
        )
        drive, readers, search = documents.drive, documents.readers, documents.search
        texts = TextFiles(files, made, blobs)
        skills = SkillsFeature(
            settings=settings,
            readers=readers,
            home=home.folder,
            database=database,
            blobs=blobs,
            conversations=conversations,
            files=files,
            secrets=named_secrets,
            models=models,
            embeddings=embeddings,
            addresses=addresses,
            denials=denials,
            sandboxes=sandboxes,
            mcp_servers=mcp_servers,
            drive=drive,
        )
        registry = RegistryFeature(
            home=home.folder,
            database=database,
            secrets=secrets,
            addresses=addresses,
            sandboxes=sandboxes,
            skills=skills,
            gate=gate,
        )
        figures = FiguresFeature(
            settings=settings,
            database=database,
            blobs=blobs,
            conversations=conversations,
            files=files,
            uploads=uploads,
            runs=runs,
            models=models,
            sandboxes=sandboxes,
            made=made,
            drive=drive,
            documents=documents.service,
            readers=readers,
            find_bundle=skills.service.bundle,
        )
        deliveries = figures.deliveries
        previews = Previews(files, drive, deliveries.file, figures.contents.get, readers, blobs)
        outputs = Outputs(files, made.noting(figures.hand_over.finished))
        web = WebFeature(
            settings=settings,
            database=database,
            blobs=blobs,
            files=files,
            secrets=secrets,
            addresses=addresses,
            readers=readers,
            models=models,
            ledger=figures.ledger,
        )
        workflows = Workflows(skills.service, gate, runs, figures.ledger, figures.answer_checks)
        skills.details.tools_to_grant = workflows.tools_to_grant
        schedules = SchedulesFeature(
            database=database,
            blobs=blobs,
            accounts=accounts,
            runs=runs,
            drive=drive,
            deliveries=deliveries,
            sender=sender,
            workflows=workflows,
            is_lasting=is_lasting,
        )
        authoring = AuthoringFeature(
            ledger=figures.ledger,
            hide=secrets.hide,
            documents=documents.service,
            uploads=uploads,
            fleet=fleet,
            denials=denials,
            drive=drive,
            readers=readers,
            deliveries=deliveries,
            workflows=workflows,
            models=models,
            files=files,
            settings=settings,
            sandboxes=sandboxes,
            gate=gate,
            runs=runs,
            conversations=conversations,
            secrets=named_secrets,
            blobs=blobs,
            database=database,
            skills=skills,
        )
        parts = Parts(
            gate,
            figures.ledger,
            figures.answer_checks,
            Summaries(database),
            files,
            documents.pictures,
            blobs,
            briefing=authoring.briefing,
            checkpoints=home.folder / "checkpoints.db",
            most_steps=settings.run_steps,
            most_tokens=settings.run_tokens,
        )
        offers = Offers(skills.router, skills.routings)
        without_model = WithoutModel(skills.service, skills.router, skills.routings, workflows)
        chat = Chat(conversations, models, skills.service, offers, without_model, parts)
        doctor = Doctor(
            home.folder,
            fleet,
            models,
            skills.service,
            workflows,
            skills.approvals,
            skills.attached,
            mcp_servers,
            registry.service,
            readers,
            Outside(web, sender),
        )

        conversations.before_deleting(runs.stop_all, figures.recall.forget)
        runs.register("chat", chat.work)
        runs.register("workflow", workflows.work)
        runs.register(DirectCalls.kind, direct_calls.work)
        gate.register(
            AskUser(),
            skills.activate,
            skills.search,
            skills.read_file,
            *documents.reading_tools,
            figures.extract,
            WriteFile(texts),
            EditFile(texts),
            RunPython(sandboxes, skills.commands),
            RunShell(sandboxes, skills.commands),
            skills.run_script,
            figures.hand_over,
            SaveToDrive(drive, outputs),
            MoveOnDrive(drive),
            DeleteFromDrive(drive),
            *web.tools,
            Notify(sender, outputs, figures.ledger, blobs),
            *workflows.tools,
            *authoring.tools,
        )
        gate.draw_on(skills.as_tools, registry.tools, lambda caller, _: mcp_servers.tools(caller))
        gate.wait_with(mcp_servers.expect)
        self.routers: list[APIRouter] = [
            operations_routes.routes(
                doctor, fleet, workflows, skills.attached, skills.indexer, search
            ),
            accounts_routes.routes(accounts),
            conversations_routes.routes(conversations),
            file_routes.routes(conversations, files, blobs),
            agent_routes.routes(runs),
            workflows_routes.routes(workflows),
            check_routes.routes(Checks(skills.service, gate)),
            runs_routes.routes(runs),
            replay_feature(
                database=database,
                blobs=blobs,
                conversations=conversations,
                files=files,
                runs=runs,
                gate=gate,
                fleet=fleet,
                drive=drive,
                figures=figures,
                skills=skills,
                registry=registry.service,
                workflows=workflows,
            ),
            history_routes.routes(History(database)),
            *figures.routers,
            previews_routes.routes(previews, blobs),
            tools_routes.routes(gate, direct_calls),
            serving_routes(skills, figures, workflows, gate, direct_calls, runs, files),
            question_routes.routes(runs, gate),
            log_routes.routes(gate.log),
            *skills.routers,
            *authoring.routers,
            *schedules.routers,
            documents_routes.routes(drive, documents.service, outputs, deliveries.content, runs),
            *documents.routers,
            models_routes.routes(models),
            sandbox_routes.routes(denials),
            secrets_routes.routes(named_secrets),
            mcp_routes.routes(mcp_servers),
            registry.router,
        ]
        self._database, self._secrets = database, secrets
        self._services = [
            lambda: exporting(settings, runs, gate, secrets.hide),
            fleet.running,
            drive.running,
            mcp_servers.running,
            registry.running,
            search.running,
            skills.service.folder.running,
            skills.attached.running,
            skills.indexer.running,
            skills.running,
            chat.running,
            runs.running,
            authoring.testing,
            *schedules.services,
        ]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.enter_context(masked_logs(self._secrets.hide))
            for running in self._services:
                await stack.enter_async_context(running())
            yield
        self._database.engine.dispose()

"""Builds the services of extraction, review, the ledger, hand-over and verifying."""

from fastapi import APIRouter

from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.service import Conversations
from dabhand.conversations.uploads import Uploads
from dabhand.documents.drive import Drive
from dabhand.documents.readers import Readers
from dabhand.documents.service import Documents
from dabhand.figures.contents import Contents
from dabhand.figures.extraction.recall import Recall
from dabhand.figures.extraction.service import Extraction
from dabhand.figures.extraction.tool import Extract
from dabhand.figures.handing import routes as handing_routes
from dabhand.figures.handing.answer_checks import AnswerChecks
from dabhand.figures.handing.background import Backgrounds
from dabhand.figures.handing.deliveries import Deliveries
from dabhand.figures.handing.earlier import Earlier
from dabhand.figures.handing.finishing import Finishing
from dabhand.figures.handing.kit_services import offer_deliveries
from dabhand.figures.handing.links import Links
from dabhand.figures.handing.namings import Namings
from dabhand.figures.handing.origins import Origins
from dabhand.figures.handing.returning import Returning
from dabhand.figures.handing.surveys import Surveys
from dabhand.figures.handing.templates import Templates
from dabhand.figures.handing.tool import HandOver
from dabhand.figures.ledger import routes as ledger_routes
from dabhand.figures.ledger.calculator import Calculator
from dabhand.figures.ledger.constants import Constants
from dabhand.figures.ledger.kit_services import offer_figures
from dabhand.figures.ledger.said import Said
from dabhand.figures.ledger.service import Ledger
from dabhand.figures.ledger.source_tables.finding import Finder
from dabhand.figures.ledger.source_tables.kit_services import TableServices
from dabhand.figures.ledger.source_tables.opening import Opener
from dabhand.figures.ledger.source_tables.shelf import Shelf
from dabhand.figures.ledger.trails import Trails
from dabhand.figures.review import routes as review_routes
from dabhand.figures.review.decisions import Decisions
from dabhand.figures.review.service import Reviews
from dabhand.figures.review.standing import Standings
from dabhand.figures.review.store import ReviewStore
from dabhand.figures.review.supplies import Supplies
from dabhand.figures.verifying import routes as verifying_routes
from dabhand.figures.verifying.service import Verifier
from dabhand.models.service import Models
from dabhand.runs.service import Runs
from dabhand.sandbox.made import MadeFiles
from dabhand.sandbox.service import FindBundle, Sandboxes
from dabhand.settings import Settings
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database


class FiguresFeature:
    """Its attributes are all that the rest of Dabhand uses."""

    def __init__(
        self,
        *,
        settings: Settings,
        database: Database,
        blobs: Blobs,
        conversations: Conversations,
        files: ConversationFiles,
        uploads: Uploads,
        runs: Runs,
        models: Models,
        sandboxes: Sandboxes,
        made: MadeFiles,
        drive: Drive,
        documents: Documents,
        readers: Readers,
        find_bundle: FindBundle,
    ) -> None:
        self.ledger = ledger = Ledger(database)
        self.deliveries = deliveries = Deliveries(database)
        self.contents = Contents(database, blobs)
        surveys = Surveys(readers, blobs)
        verifier = Verifier(surveys, deliveries)
        origins = Origins(ledger, made, deliveries, surveys, verifier, blobs)

        shelf, said = Shelf(blobs), Said(database)
        constants = Constants(database, blobs, said)
        calculator = Calculator(ledger, constants, shelf)
        finder = Finder(files, documents, made)
        opener = Opener(ledger, readers, shelf, origins.of_table)
        offer_figures(sandboxes, ledger, calculator, said, constants)
        TableServices(ledger, calculator, finder, opener, shelf).offer_to(sandboxes)

        store, standings = ReviewStore(database), Standings(database)
        decisions = Decisions(store, ledger, origins)
        reviews = Reviews(store, standings, Supplies(files, drive, uploads), runs, files, readers)

        self.recall = Recall(database, settings.sandbox_image)
        extraction = Extraction(
            readers, models, ledger, self.recall, decisions, origins, settings.subagents
        )
        self.extract = Extract(extraction, documents, files, blobs, find_bundle)

        earlier, backgrounds = Earlier(database, ledger), Backgrounds(database)
        templates, namings = Templates(surveys, find_bundle), Namings(find_bundle, blobs)
        returning = Returning(surveys, earlier, verifier, ledger)
        finishing = Finishing(
            files, surveys, ledger, backgrounds, namings, templates, returning, decisions
        )
        links = Links(files, drive, deliveries, ledger, surveys)
        self.hand_over = HandOver(files, finishing, ledger, deliveries)
        self.answer_checks = AnswerChecks(files, ledger, backgrounds, namings)
        offer_deliveries(sandboxes, deliveries, earlier, blobs)

        self.routers: list[APIRouter] = [
            review_routes.routes(reviews, standings, store),
            handing_routes.routes(deliveries, links, runs, blobs),
            ledger_routes.routes(Trails(ledger, shelf), conversations, runs),
            verifying_routes.routes(verifier, uploads, runs),
        ]

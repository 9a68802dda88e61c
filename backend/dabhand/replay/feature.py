"""Builds replay and diff."""

from fastapi import APIRouter

from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.service import Conversations
from dabhand.documents.drive import Drive
from dabhand.figures.feature import FiguresFeature
from dabhand.registry.service import Registry
from dabhand.replay.diff.service import Diffs
from dabhand.replay.originals import Originals
from dabhand.replay.recording import REPLAY, Recordings
from dabhand.replay.routes import routes
from dabhand.replay.rows import ReplayRows
from dabhand.replay.service import Replays
from dabhand.runs.service import Runs
from dabhand.sandbox.fleet import Fleet
from dabhand.skills.feature import SkillsFeature
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database
from dabhand.tools.gate import Gate
from dabhand.workflows.service import Workflows


def replay_feature(
    *,
    database: Database,
    blobs: Blobs,
    conversations: Conversations,
    files: ConversationFiles,
    runs: Runs,
    gate: Gate,
    fleet: Fleet,
    drive: Drive,
    figures: FiguresFeature,
    skills: SkillsFeature,
    registry: Registry,
    workflows: Workflows,
) -> APIRouter:
    recordings = Recordings(database)
    replays = Replays(
        recordings=recordings,
        rows=ReplayRows(database),
        originals=Originals(skills.service, skills.scripts, registry, gate, blobs),
        conversations=conversations,
        files=files,
        runs=runs,
        gate=gate,
        fleet=fleet,
        drive=drive,
        ledger=figures.ledger,
        answers=figures.answer_checks,
        workflows=workflows,
    )
    runs.register(REPLAY, replays.work)
    conversations.before_deleting(replays.forget)
    return routes(replays, Diffs(recordings))

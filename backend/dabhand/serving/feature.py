"""Builds what serves skills to other agents."""

from fastapi import APIRouter

from dabhand.conversations.files import ConversationFiles
from dabhand.figures.feature import FiguresFeature
from dabhand.runs.service import Runs
from dabhand.serving.outcomes import Outcomes
from dabhand.serving.routes import routes
from dabhand.serving.service import Serving
from dabhand.skills.feature import SkillsFeature
from dabhand.tools.direct import DirectCalls
from dabhand.tools.gate import Gate
from dabhand.workflows.service import Workflows


def serving_routes(
    skills: SkillsFeature,
    figures: FiguresFeature,
    workflows: Workflows,
    gate: Gate,
    direct: DirectCalls,
    runs: Runs,
    files: ConversationFiles,
) -> APIRouter:
    outcomes = Outcomes(gate, runs, files, figures.ledger, figures.deliveries)
    direct.work_for_agents = outcomes.work
    return routes(Serving(skills.service, skills.router, workflows, gate, direct), outcomes)

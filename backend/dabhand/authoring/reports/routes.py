from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.authoring.reports.recipe import Recipe, ReportTemplate
from dabhand.authoring.reports.samples import Samples
from dabhand.authoring.reports.schemas import SampleReadings, TemplateWish
from dabhand.authoring.reports.templates import Templates
from dabhand_kit.reports.sample import SampleView


def routes(samples: Samples, templates: Templates) -> APIRouter:
    router = APIRouter(prefix="/library/reports/{conversation}", tags=["library"])

    @router.get("/sample")
    async def show_sample(caller: SignedIn, conversation: str, file: str) -> SampleView:
        return await samples.show(caller, conversation, file)

    @router.post("/readings")
    async def read_samples(caller: SignedIn, conversation: str, recipe: Recipe) -> SampleReadings:
        return await samples.read(caller, conversation, recipe)

    @router.post("/template")
    async def prepare_template(
        caller: SignedIn, conversation: str, wish: TemplateWish
    ) -> ReportTemplate:
        return await templates.prepare(caller, conversation, wish)

    return router

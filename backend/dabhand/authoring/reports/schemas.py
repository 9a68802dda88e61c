"""What the wizard's steps for a report are shown."""

from pydantic import BaseModel

from dabhand.authoring.reports.recipe import Recipe
from dabhand.text import Body


class Glimpse(BaseModel):
    """What was read for one value in one sample."""

    texts: list[str] = []
    """The first few."""
    count: int = 0
    problem: str = ""
    is_two_way: bool = False


class SampleReading(BaseModel):
    file: str
    values: dict[str, Glimpse] = {}
    """By id. One that was not found is absent."""
    problem: str = ""


class SampleReadings(BaseModel):
    samples: list[SampleReading]
    more: int
    """How many samples were not read."""


class TemplateWish(Body):
    name: str
    recipe: Recipe
    keeps_text: bool | None = None

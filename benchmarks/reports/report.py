"""A report and its truth. Which layout it has, and which trap if any, is up to its seed."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from tests.kit.reading.writers import Block, Heading

from . import layouts, traps
from .office import Office
from .weeks import Week, Writing

_KINDS = {"one week": 70, "many weeks": 18, "trap": 12}


@dataclass(frozen=True)
class Report:
    seed: str
    locale: str
    layout: str
    is_a_trap: bool
    """It does not give its figures exactly, so that only a review is right."""
    pages: list[list[Block]]
    """Sheets, slides or pages, where the format has them."""
    weeks: list[Week]
    mentioned: list[Week]
    """Earlier weeks that it gives for comparison. To read them too is not wrong."""


def generate(seed: str) -> Report:
    random = Random(seed)
    office = Office(random)
    ending = date(2026, 1, 4) + timedelta(weeks=random.randrange(70))
    size = random.choice([40, 300, 1200, 1200, 9000, 25_000])
    history = [Week.around(ending - timedelta(weeks=n), size, random) for n in range(6, -1, -1)]
    way = random.choices(["ending", "period", "starting", "number"], [12, 4, 2, 1])[0]
    writing = Writing(office, way, history)
    [kind] = random.choices(list(_KINDS), list(_KINDS.values()))
    title = Heading(office.word("title"))
    if kind == "many weeks":
        weeks = history[-random.randint(2, 6) :]
        spread = random.choice(layouts.MANY_WEEKS)
        first, *others = spread(writing, weeks)
        pages = [[title, *first], *others]
        return Report(seed, office.locale, spread.__name__, False, pages, weeks, [])
    layout = random.choice(traps.TRAPS if kind == "trap" else layouts.ONE_WEEK)
    sections = [layout(writing, history[-1]), *layouts.distractions(writing)]
    if random.random() < 0.3:
        random.shuffle(sections)
    blocks = [*writing.opening(title, history[-1]), *(x for each in sections for x in each)]
    is_a_trap = kind == "trap"
    return Report(seed, office.locale, layout.__name__, is_a_trap, [blocks], history[-1:], history)

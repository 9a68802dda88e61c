"""What people have decided, and its effect on what is read."""

from collections.abc import Collection

from dabhand.figures.ledger.figure import Figure
from dabhand.runs.context import RunContext
from dabhand.storage.database import Database


class Decisions:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def behind(self, run: RunContext, figures: Collection[Figure]) -> list[str]:
        """What a person decided about the readings that these figures rest on."""
        return [f.given.words for f in figures if f.given and f.given.by == "review"]

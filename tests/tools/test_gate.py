import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import select

from dabhand.accounts.caller import OWNER, Grant
from dabhand.accounts.service import Accounts
from dabhand.conversations.service import Conversations
from dabhand.errors import DabhandError, Forbidden, NotFound
from dabhand.runs.service import Runs
from dabhand.secrets.service import Secrets
from dabhand.storage.database import Database, sqlite_url
from dabhand.storage.home import Home
from dabhand.tools.gate import Gate
from dabhand.tools.records import CallRow
from dabhand.tools.tool import Arguments, Call, Result, Tool


class Pause(Arguments):
    seconds: float = 0


class Counted(Result):
    times: int


class Count(Tool[Pause, Counted]):
    name, grant, arguments, result = "count", Grant.RUN_CODE, Pause, Counted
    most_seconds, times = 0.2, 0

    async def run(self, call, arguments):
        await asyncio.sleep(arguments.seconds)
        self.times += 1
        return Counted(times=self.times)

    def doing(self, *_):
        return "Counting"

    done = doing


class Bench:
    """The gate alone, since no door yet lets anyone but the owner in."""

    def __init__(self, folder):
        self.database = Database(sqlite_url(folder / "test.db"))
        self.database.migrate()
        self.gate = Gate(self.database, Secrets(self.database, Home(folder)))
        self.gate.register(Count())
        conversation = asyncio.run(Conversations(self.database).create(OWNER)).id
        self.run = Runs(self.database, Accounts("", ""), folder).in_passing(OWNER, conversation)

    def call(self, id, caller=OWNER, **arguments):
        return asyncio.run(
            self.gate.call(Call(replace(self.run, caller=caller), id), "count", arguments)
        )

    def records(self):
        with self.database.read(OWNER.workspace) as session:
            return [
                (row.id, row.result, bool(row.error)) for row in session.scalars(select(CallRow))
            ]


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def test_each_call_has_one_record_and_a_repeat_gets_the_stored_result(bench):
    assert [bench.call(id).times for id in ("a", "b", "a")] == [1, 2, 1]
    assert bench.records() == [("a", {"times": 1}, False), ("b", {"times": 2}, False)]


def test_a_caller_without_the_grant_is_neither_offered_the_tool_nor_let_in(bench):
    viewer = replace(OWNER, grants=frozenset({Grant.READ_FILES}))
    assert asyncio.run(bench.gate.offered(viewer)) == {}
    with pytest.raises(Forbidden, match=r"code\.run"):
        bench.call("a", viewer)
    assert bench.records() == [("a", None, True)]


def test_a_caller_cannot_act_in_anothers_conversation(bench):
    for other in (replace(OWNER, user="other"), replace(OWNER, workspace="other")):
        with pytest.raises(NotFound):
            bench.call("a", other)


def test_a_call_is_bounded_in_time(bench):
    with pytest.raises(DabhandError, match=r"stopped after 0\.2 s"):
        bench.call("a", seconds=60)

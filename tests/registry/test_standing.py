"""The service alone, since no door yet lets anyone but the owner in."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from dabhand.accounts.caller import OWNER, Grant
from dabhand.errors import Forbidden
from dabhand.registry.endpoints.endpoint import Endpoint
from dabhand.registry.feature import RegistryFeature
from dabhand.sandbox.addresses import Addresses
from dabhand.secrets.service import Secrets
from dabhand.storage.database import Database, sqlite_url
from dabhand.storage.home import Home
from dabhand.tools.gate import Gate
from tests.harness.dabhand import LISTED

MEMBER = replace(OWNER, grants=frozenset({Grant.USE_TOOLS, Grant.ADD_TOOLS}))


def test_only_an_admin_adds_code_a_private_address_or_a_named_secret(tmp_path):
    database = Database(sqlite_url(tmp_path / "test.db"))
    database.migrate()
    secrets = Secrets(database, Home(tmp_path))
    registry = RegistryFeature(
        home=tmp_path,
        database=database,
        secrets=secrets,
        addresses=Addresses([LISTED]),
        sandboxes=None,
        skills=SimpleNamespace(access=None, drive_changes=None),
        gate=Gate(database, secrets),
    ).service
    listed, private = Endpoint(url=f"http://{LISTED}"), Endpoint(url="http://127.0.0.3")
    with_secret = Endpoint(url=listed.url, headers={"A": "${KEY}"})

    async def steps():
        await registry.save_endpoint(OWNER, "admins", private)
        await registry.save_endpoint(MEMBER, "theirs", listed)
        for refused in [
            registry.save_module(MEMBER, "code", ""),
            registry.save_endpoint(MEMBER, "theirs", private),
            registry.save_endpoint(MEMBER, "theirs", with_secret),
            registry.save_endpoint(MEMBER, "admins", listed),
            registry.remove(MEMBER, "admins"),
        ]:
            with pytest.raises(Forbidden):
                await refused
        return [bool(one.endpoint) for one in (await registry.all(MEMBER)).added]

    assert asyncio.run(steps()) == [False, True]
    database.engine.dispose()

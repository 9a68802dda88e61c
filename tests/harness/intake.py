"""Opening archives and addresses in this process, where a case costs no scan."""

import asyncio
import io
import tarfile

from dabhand.accounts.caller import OWNER
from dabhand.sandbox.addresses import Addresses
from dabhand.settings import Settings
from dabhand.skills.intake.service import Intake
from tests.harness.dabhand import LISTED
from tests.harness.git_host import Link


def skill(name, body="Follow these steps."):
    return f"---\nname: {name}\ndescription: Lists overdue invoices.\n---\n{body}\n"


def names(candidates):
    return sorted(one.skill.name for one in candidates)


def tarred(files, mode="w", **options):
    """A content is a text, bytes, a `Link`, or the attributes of an entry that has none."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode, **options) as packed:
        for path, content in files.items():
            entry, data = tarfile.TarInfo(path), b""
            if isinstance(content, Link):
                entry.type, entry.linkname = tarfile.SYMTYPE, str(content)
            elif isinstance(content, dict):
                for name, value in content.items():
                    setattr(entry, name, value)
            else:
                data = content if isinstance(content, bytes) else content.encode()
                entry.size, entry.mode = len(data), 0o755 if data.startswith(b"#!") else 0o644
            packed.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


class _OnThisMachine(Addresses):
    async def resolve(self, host):
        assert host.startswith("127.0.0."), f"{host} is no test's host"
        return await super().resolve(host)


class Dock:
    def __init__(self, home, **settings):
        self._folder = home / "intake"
        self._intake = Intake(
            Settings(home=home, **settings), _OnThisMachine([LISTED]), self._folder
        )
        self._opened = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for shipment in self._opened:
            shipment.close()
        assert not list(self._folder.iterdir())

    def receive(self, content, name="upload", stated_size=0):
        async def chunks():
            yield content

        return self._run(self._intake.receive(name, chunks(), stated_size))

    def fetch(self, address, caller=OWNER):
        return self._run(self._intake.fetch(caller, address))

    def _run(self, work):
        self._opened.append(asyncio.run(work))
        return self._opened[-1]

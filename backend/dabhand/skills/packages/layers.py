"""Each imported skill's packages, installed at its first use and kept."""

import asyncio
import hashlib
import json
import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from dabhand.errors import Conflict, NotFound
from dabhand.runs.context import RunContext
from dabhand.sandbox.protocol import Bundle, Layer
from dabhand.sandbox.service import Sandboxes
from dabhand.settings import Settings
from dabhand.skills.packages.installer import Installed, Installer, NotInstalled
from dabhand.skills.packages.needs import Package
from dabhand.skills.packages.stock import Stock
from dabhand.skills.packages.venvs import with_ready_venv
from dabhand.skills.service import Skills
from dabhand.skills.snapshot import Snapshot
from dabhand.storage.blobs import Blobs
from dabhand.tools.call import Call
from dabhand.wording import listed

_KEPT_OF_A_SKILL = 2
"""A run that began before an update may still want the layer before."""


class Layers:
    def __init__(
        self, settings: Settings, skills: Skills, sandboxes: Sandboxes, blobs: Blobs, folder: Path
    ) -> None:
        self._installer = Installer(settings, sandboxes)
        self._room_mb = settings.packages_mb
        self._skills = skills
        self._blobs = blobs
        self._folder = folder
        self._stocks: dict[str | None, Stock] = {}
        self._turns: defaultdict[object, asyncio.Lock] = defaultdict(asyncio.Lock)
        for unfinished in folder.glob("*/*/"):
            shutil.rmtree(unfinished, ignore_errors=True)

    async def furnished(self, call: Call, snapshot: Snapshot) -> Bundle:
        """Its bundle, with its layer if it was imported."""
        if snapshot.grants is None:
            return snapshot.bundle
        layer = await self._layer(call, snapshot) if snapshot.packages else Layer()
        return replace(await asyncio.to_thread(with_ready_venv, snapshot, self._blobs), layer=layer)

    async def forget(self, workspace: str, name: str) -> None:
        """It does not wait for an install under way, which will clear up after itself."""
        if not (turn := self._turns[folder := self._folder / _hash_of(workspace, name)]).locked():
            async with turn:
                await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)

    async def _layer(self, call: Call, snapshot: Snapshot) -> Layer:
        stock = await self._stock(image := snapshot.bundle.image)
        if not (unmet := [one for one in snapshot.packages if not stock.meets(one)]):
            return Layer()
        wanted = sorted((one.index, one.requirement, one.declared) for one in snapshot.packages)
        folder = self._folder / _hash_of(call.run.caller.workspace, snapshot.skill.name)
        key = _hash_of(wanted, image, stock.packages, stock.system, self._room_mb)
        archive, record = folder / f"{key}.tar", folder / f"{key}.json"
        if not (installed := _read(record, archive)):
            call.progress("packages", f"Installing {_names(unmet)}", "working")
            async with self._turns[folder]:
                installed = _read(record, archive) or await self._install(
                    call, snapshot, stock, archive, record
                )
            _report(call, unmet, installed)
            await self._require_unchanged(call.run, snapshot)
        doubt = partial(record.unlink, missing_ok=True)
        return Layer(
            archive if installed.digest else None, installed.digest, installed.left_out, doubt
        )

    async def _install(
        self, call: Call, snapshot: Snapshot, stock: Stock, archive: Path, record: Path
    ) -> Installed:
        archive.parent.mkdir(parents=True, exist_ok=True)
        try:
            installed = await self._installer.install(
                snapshot.packages, stock, snapshot.bundle.image, archive
            )
        except NotInstalled as error:
            call.progress("packages", "Its packages could not be installed", "problem")
            raise NotInstalled(
                f"The skill {snapshot.skill.name} was not run. {error} Try again later, or have an "
                "admin change its list of packages in the Library."
            ) from None
        if installed.is_settled:
            record.write_text(installed.model_dump_json())
        newest_first = sorted(archive.parent.glob("*.tar"), key=lambda file: -file.stat().st_mtime)
        for old in newest_first[_KEPT_OF_A_SKILL:]:
            old.unlink()
        return installed

    async def _require_unchanged(self, run: RunContext, snapshot: Snapshot) -> None:
        """An install can take minutes, in which a person may withdraw what they granted."""
        name = snapshot.skill.name
        try:
            grants = (await self._skills.snapshot(run, name)).grants
        except NotFound:
            await self.forget(run.caller.workspace, name)
            raise
        if grants != snapshot.grants:
            raise Conflict(f"The grants of the skill {name} have just changed. Call it again.")

    async def _stock(self, image: str | None) -> Stock:
        async with self._turns[image]:
            if image not in self._stocks:
                self._stocks[image] = await self._installer.stock_of(image)
        return self._stocks[image]


def _read(record: Path, archive: Path) -> Installed | None:
    try:
        installed = Installed.model_validate_json(record.read_bytes())
    except (OSError, ValueError):
        return None
    return installed if archive.exists() or not installed.digest else None


def _report(call: Call, unmet: Sequence[Package], installed: Installed) -> None:
    if installed.left_out:
        call.progress("packages", " ".join(installed.left_out[:3]), "problem")
    else:
        call.progress("packages", f"Installed {_names(unmet)}", "done")


def _names(packages: Sequence[Package]) -> str:
    return listed(list(dict.fromkeys(package.name for package in packages)), 3)


def _hash_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]

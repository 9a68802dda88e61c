"""Installing packages, in a sandbox that holds nothing else."""

import asyncio
import json
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import httpx2
from pydantic import BaseModel, ValidationError

from dabhand.errors import DabhandError, NeedsOperator
from dabhand.sandbox.allowance import Wish
from dabhand.sandbox.jobs import Job, Outcome
from dabhand.sandbox.protocol import MB
from dabhand.sandbox.sandbox import Host
from dabhand.sandbox.service import Sandboxes
from dabhand.settings import Settings
from dabhand.skills.packages.gateway import TIMEOUT, Gateway
from dabhand.skills.packages.indexes import SETTINGS, Indexes
from dabhand.skills.packages.needs import Package
from dabhand.skills.packages.stock import Stock
from dabhand.storage.blobs import Blob, Blobs
from dabhand.wording import last_line, listed, shortened
from dabhand_kit.packages.causes import TOO_LARGE, TOO_SLOW, Failure

_ARCHIVE = "layer.tar"
_TIDYING_SECONDS = 120


class NotInstalled(DabhandError):
    pass


class Installed(BaseModel):
    digest: str = ""
    """Of the archive. Empty if nothing had to be added."""
    left_out: list[str] = []
    is_settled: bool = True
    """False if another try might leave less out."""


class _Report(BaseModel):
    failure: Failure | None = None
    left_out: list[Failure] = []


class Installer:
    def __init__(self, settings: Settings, sandboxes: Sandboxes) -> None:
        self._settings = settings
        self._sandboxes = sandboxes
        self._indexes = Indexes(settings)

    async def stock_of(self, image: str | None) -> Stock:
        shape = self._sandboxes.allowance.shape(Wish(), image, has_layer=True)
        outcome = await self._sandboxes.once(shape, Job("kit", "packages.stock:tell"), Host())
        try:
            return Stock.model_validate_json(outcome.stdout)
        except ValidationError:
            said = shortened(last_line(outcome.stderr), 200)
            raise NeedsOperator(f"The sandbox could not list its packages ({said}).") from None

    async def install(
        self, packages: Sequence[Package], stock: Stock, image: str | None, archive: Path
    ) -> Installed:
        """Raises `NotInstalled` unless each that is declared can be had."""
        unmet = [package for package in packages if not stock.meets(package)]
        off = [package for package in unmet if not self._indexes.url(package.index)]
        left_out = [self._turned_off(package) for package in off]
        if not (within_reach := [package for package in unmet if package not in off]):
            return Installed(left_out=left_out, is_settled=False)
        most_bytes = self._settings.packages_mb * MB
        with tempfile.TemporaryDirectory(dir=archive.parent) as folder:
            store = Blobs(Path(folder))
            async with httpx2.AsyncClient(timeout=TIMEOUT) as client:
                gateway = Gateway(self._indexes, client, most_bytes)
                outcome = await self._sandboxes.once(
                    self._sandboxes.allowance.roomiest(image),
                    self._job(packages, within_reach),
                    Host(connect=gateway.serve, store=store),
                )
            report = _report_in(outcome, within_reach, most_bytes)
            if report.failure:
                raise NotInstalled(self._told(report.failure, gateway))
            if blob := outcome.written.get(_ARCHIVE):
                await asyncio.to_thread(_keep, store, blob, Path(folder, _ARCHIVE), archive)
        return Installed(
            digest=blob.sha256 if blob else "",
            left_out=[*left_out, *(self._told(one, gateway) for one in report.left_out[:50])],
            is_settled=not (off or (report.left_out and gateway.trouble)),
        )

    def _job(self, packages: Sequence[Package], unmet: Sequence[Package]) -> Job:
        """pip hears of those that are met too, since another's version may upset them."""
        indexes = []
        for index in sorted({package.index for package in unmet}):
            its = [package for package in packages if package.index == index]
            indexes.append(
                {
                    "index": index,
                    "url": self._indexes.url(index),
                    "met": [p.requirement for p in its if p not in unmet],
                    "required": [p.requirement for p in its if p in unmet and p.declared],
                    "optional": [p.requirement for p in its if p in unmet and not p.declared],
                }
            )
        seconds = self._settings.packages_seconds
        order = json.dumps({"indexes": indexes, "seconds": seconds})
        return Job(
            "kit",
            "packages.installing:install",
            [_ARCHIVE],
            seconds + _TIDYING_SECONDS,
            stdin=order,
        )

    def _turned_off(self, package: Package) -> str:
        told = f"{package.requirement} could not be installed: {SETTINGS[package.index]} is off."
        if package.declared:
            raise NotInstalled(f"{told} The operator can name a package index there.")
        return told

    def _told(self, failure: Failure, gateway: Gateway) -> str:
        limits = {
            TOO_LARGE: f"a skill's packages may take {self._settings.packages_mb:,} MB "
            "(DABHAND_PACKAGES_MB)",
            TOO_SLOW: f"an install may take {self._settings.packages_seconds:g} s "
            "(DABHAND_PACKAGES_SECONDS)",
        }
        cause = TOO_LARGE if gateway.is_spent else failure.cause
        cause = limits.get(cause) or gateway.trouble or shortened(cause, 300).rstrip(".")
        told = f"{shortened(failure.package, 200)} could not be installed: {cause}."
        return " ".join([told, *gateway.remarks])


def _report_in(outcome: Outcome, packages: Sequence[Package], most_bytes: int) -> _Report:
    causes = {"time": TOO_SLOW, "disk": TOO_LARGE}
    if outcome.limit:
        cause = causes.get(outcome.limit, f"the install met the sandbox's {outcome.limit} limit")
    elif sum(blob.size for blob in outcome.written.values()) > most_bytes:
        cause = TOO_LARGE
    else:
        try:
            return _Report.model_validate_json(outcome.stdout)
        except ValidationError:
            cause = last_line(outcome.stderr) or "the install ended early"
    return _Report(failure=Failure(listed([package.name for package in packages]), cause))


def _keep(store: Blobs, blob: Blob, draft: Path, archive: Path) -> None:
    with store.open(blob) as source, draft.open("wb") as copy:
        shutil.copyfileobj(source, copy)
    draft.replace(archive)

"""Making a layer, in a sandbox that reaches only the package indexes."""

import json
import os
import shutil
import signal
import sys
import tarfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from dabhand_kit.packages.causes import TOO_LARGE, Failure
from dabhand_kit.packages.installers import Bench, Npm, Pip
from dabhand_kit.worker.frames import LAYER_FOLDERS
from dabhand_kit.worker.layer import NODE_MODULES, PYTHON


def install(archive: str) -> None:
    """Leaves only `archive` behind, and not even that if nothing had to be added."""
    order = json.load(sys.stdin)
    (folder := Path("bench").absolute()).mkdir()
    try:
        report = _fill(Bench(folder, order["seconds"]), order["indexes"])
    finally:
        with suppress(ProcessLookupError):
            os.kill(-1, signal.SIGKILL)  # Whatever a build has left running.
        shutil.rmtree(folder, ignore_errors=True)
    if "failure" not in report and (PYTHON.exists() or any(NODE_MODULES.iterdir())):
        _pack(archive)
    print(json.dumps(report))


def _fill(bench: Bench, indexes: list[dict[str, Any]]) -> dict[str, Any]:
    """What is optional comes last, and one by one, so that it can stop nothing else."""
    work = [
        (
            Pip(bench, one["url"], one["met"])
            if one["index"] == "pypi"
            else Npm(bench, one["url"]),
            one,
        )
        for one in indexes
    ]
    for installer, wanted in work:
        if wanted["required"] and (failure := installer.install(wanted["required"])):
            return {"failure": failure}
    left_out = [
        installer.install([requirement])
        for installer, wanted in work
        for requirement in wanted["optional"]
        if not installer.has(requirement)
    ]
    try:
        left_out += [installer.finish() for installer, _ in work]
    except shutil.Error:
        return {"failure": Failure("What it needs from npm", TOO_LARGE)}
    return {"left_out": list(filter(None, left_out))}


def _pack(archive: str) -> None:
    with tarfile.open(archive, "w", format=tarfile.GNU_FORMAT) as packed:
        for folder in LAYER_FOLDERS:
            for entry in Path(folder).iterdir():
                packed.add(entry)

"""Making a layer, in a sandbox that reaches only the package indexes."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from dabhand_kit.packages.causes import TOO_LARGE, TOO_SLOW, Failure
from dabhand_kit.packages.installers import Bench, Npm, Pip
from dabhand_kit.worker.frames import LAYER_FOLDERS
from dabhand_kit.worker.layer import NODE_MODULES, PYTHON

_INSTALLERS: dict[str, type[Pip | Npm]] = {"pypi": Pip, "npm": Npm}


class _Stopped(Exception):
    pass


def install(archive: str) -> None:
    """Leaves only `archive` behind, and not even that if nothing had to be added."""
    order = json.load(sys.stdin)
    (folder := Path("bench").absolute()).mkdir()
    bench = Bench(folder, order["seconds"])
    left_out: list[Failure] = []
    failure = None
    try:
        for wanted in order["indexes"]:
            left_out += _fill(
                _INSTALLERS[wanted["index"]](bench, wanted["url"], wanted["met"]), wanted
            )
    except _Stopped as stop:
        [failure] = stop.args
    finally:
        with suppress(ProcessLookupError):
            os.kill(-1, signal.SIGKILL)  # Whatever a build has left running.
        shutil.rmtree(folder, ignore_errors=True)
    if not failure and (PYTHON.exists() or any(NODE_MODULES.iterdir())):
        _pack(archive)
    print(json.dumps({"failure": failure, "left_out": left_out}))


def _fill(installer: Pip | Npm, wanted: dict[str, Any]) -> list[Failure]:
    in_hand: Sequence[str] = wanted["required"]
    left_out = []
    try:
        if in_hand and (failure := installer.install(in_hand)):
            raise _Stopped(failure)
        for requirement in wanted["optional"]:
            in_hand = [requirement]
            if not installer.has(requirement) and (failure := installer.install(in_hand)):
                left_out.append(failure)
        return [*left_out, *filter(None, [installer.finish()])]
    except subprocess.TimeoutExpired:
        raise _Stopped(Failure(", ".join(in_hand), TOO_SLOW)) from None
    except shutil.Error:
        raise _Stopped(Failure(", ".join(in_hand), TOO_LARGE)) from None


def _pack(archive: str) -> None:
    with tarfile.open(archive, "w", format=tarfile.GNU_FORMAT) as packed:
        for folder in LAYER_FOLDERS:
            for entry in Path(folder).iterdir():
                packed.add(entry)

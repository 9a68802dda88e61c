"""A skill's packages: taking them from the server, and running code with them.

They are unpacked here and not on the host, so the server follows none of their links.
"""

import io
import os
import sys
from pathlib import Path

from dabhand_kit.worker import shelf
from dabhand_kit.worker.channel import Channel
from dabhand_kit.worker.frames import LAYER_FOLDERS

VENV, NODE_MODULES = map(Path, LAYER_FOLDERS)
PYTHON = VENV / "bin/python"
"""There only if the layer has Python packages. It sees the image's too, behind its own."""
STAND_INS = ("pip", "pip3", "pipx", "uv", "uvx", "npm", "npx", "pnpm", "yarn")
STAND_INS_FOLDER = Path("/tmp/.dabhand")

_KIT_FOLDER = Path(__file__).parents[2]


class _Arriving(io.RawIOBase):
    """The bodies of the next frames, up to an empty one."""

    def __init__(self, channel: Channel) -> None:
        self._bodies = iter(lambda: channel.receive()[1], b"")
        self._body = io.BytesIO()

    def read(self, size: int = -1) -> bytes:
        if not (piece := self._body.read(size)):
            self._body = io.BytesIO(next(self._bodies, b""))
        return piece or self._body.read(size)


def receive(channel: Channel) -> None:
    """In place of any that was here before."""
    import tarfile

    for folder in LAYER_FOLDERS:
        shelf.clear(folder)
    arriving = _Arriving(channel)
    with tarfile.open(fileobj=arriving, mode="r|") as archive:
        archive.extraction_filter = lambda member, _: member
        archive.extractall("/")
    while arriving.read():
        pass
    channel.send({"op": "ready"})


def environment() -> dict[str, str]:
    """Packages' programs come first, and those that would install answer from what is here."""
    STAND_INS_FOLDER.mkdir(exist_ok=True)
    stand_in = f"PYTHONPATH={_KIT_FOLDER} exec {sys.executable} -sPm dabhand_kit.packages.stand_in"
    for name in STAND_INS:
        (file := STAND_INS_FOLDER / name).write_text(
            f'#!/bin/sh\nexport ITS_PYTHONPATH="$PYTHONPATH"\n{stand_in} {name} "$@"\n'
        )
        file.chmod(0o755)
    first = [STAND_INS_FOLDER, VENV / "bin", NODE_MODULES / ".bin"]
    return {
        "PATH": ":".join([*map(str, first), os.environ["PATH"]]),
        "PIP_NO_INDEX": "1",
        "npm_config_offline": "true",
        "npm_config_update_notifier": "false",
        "PIP_BREAK_SYSTEM_PACKAGES": "1",
        **({"PYTHONPATH": str(_KIT_FOLDER), "VIRTUAL_ENV": str(VENV)} if PYTHON.exists() else {}),
    }

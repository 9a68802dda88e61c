"""Telling the server what this sandbox has."""

import json
import platform
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib import metadata


def absent(*programs: str) -> None:
    print("\n".join(name for name in programs if not shutil.which(name)))


def tell() -> None:
    """In the shape of the server's `Stock`."""
    # The first on the path is the one that is imported, so it comes last here.
    described = [one.metadata for one in metadata.distributions()][::-1]
    node = ""
    with suppress(OSError):
        node = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout
    stock = {
        "packages": {one["Name"]: one["Version"] for one in described if one.get_all("Version")},
        "system": [sys.version, sys.executable, platform.machine(), *platform.libc_ver(), node],
        "markers": {
            "python_version": ".".join(platform.python_version_tuple()[:2]),
            "python_full_version": platform.python_version(),
            "platform_machine": platform.machine(),
            "platform_system": platform.system(),
            "sys_platform": sys.platform,
        },
    }
    print(json.dumps(stock))

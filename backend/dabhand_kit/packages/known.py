"""Which package an import comes from."""

import sys
import tomllib
from pathlib import Path

_KNOWN = tomllib.loads(Path(__file__).with_name("known.toml").read_text("utf-8"))
_RENAMED: dict[str, list[str]] = _KNOWN["renamed"]
_NOT_PYTHON = {*sys.stdlib_module_names, *_KNOWN["not_python"].split()}
_NODE_BUILT_INS = {*_KNOWN["node_built_ins"].split()}
_SHARED = {"azure": 3, "google.cloud": 3, "google": 0}
"""Many packages share each of these. So many parts of an import then spell the package's name."""

WELL_KNOWN = {
    "pypi": {
        *(module.replace("_", "-").lower() for module in _KNOWN["python"].split()),
        *(packages[0] for packages in _RENAMED.values()),
    },
    "npm": {*_KNOWN["npm"].split()},
}
PROGRAMS = {*_KNOWN["programs"].split()}
NOT_PROGRAMS = {*_KNOWN["not_programs"].split()}
PYTHON_PROGRAMS = {*_KNOWN["python_programs"].split()}


def python_packages(module: str) -> list[str]:
    """Those that might supply it, the likeliest first. None, if it is not to be fetched."""
    parts = module.split(".")
    if parts[0] in _NOT_PYTHON or parts[0].startswith("_"):
        return []
    for head in (".".join(parts[:2]), parts[0]):
        if head in _RENAMED:
            return _RENAMED[head]
        if head in _SHARED:
            named = [part for part in parts[: _SHARED[head]] if part.islower()]
            return ["-".join(named).replace("_", "-")] if len(named) > 1 else []
    name = parts[0].replace("_", "-").lower()
    return [name, f"python-{name}", f"py{name}", f"{name}-python", f"{name}-py"]


def node_package(specifier: str) -> str | None:
    """None for a file, an address or a part of Node."""
    parts = specifier.split("/")
    name = "/".join(parts[: 2 if specifier.startswith("@") else 1])
    is_elsewhere = not name or name[0] in ".#~$" or ":" in name or name.startswith("@/")
    return None if is_elsewhere or name in _NODE_BUILT_INS else name

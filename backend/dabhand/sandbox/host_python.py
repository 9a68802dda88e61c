"""The parts of this machine that bubblewrap must show for the server's Python and Node to run."""

import os
import shutil
import site
import sys
from collections.abc import Iterator
from pathlib import Path

from dabhand.sandbox.protocol import KIT_FOLDER

PATH = f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin:{KIT_FOLDER}/bin"

_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"),
    *("/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts", "/etc/libreoffice"),
    # The authorities that HTTPS trusts, and none of the keys that lie beside them.
    *("/etc/ssl/certs", "/etc/ssl/cert.pem", "/etc/ssl/openssl.cnf", "/etc/ca-certificates"),
    *("/etc/pki/ca-trust", "/etc/pki/tls/certs", "/etc/pki/tls/cert.pem"),
)


def user_packages() -> list[str]:
    """Libraries that `pip install --user` put outside Python's own folders."""
    own = site.getusersitepackages()
    return [own] if site.ENABLE_USER_SITE and Path(own).is_dir() else []


def mounts() -> list[str]:
    """Arguments for `bwrap` that show them read-only, each at its own path."""
    arguments, shown = [], list[Path]()

    def is_shown(path: Path) -> bool:
        return any(path.is_relative_to(folder) for folder in shown)

    pythons = [sys.prefix, sys.base_prefix, os.path.realpath(sys.base_prefix), *user_packages()]
    for path in map(Path, [*_SYSTEM, *sorted(pythons)]):
        if path.exists() and not is_shown(path):
            arguments += ["--ro-bind", str(path), str(path)]
            shown.append(path)
    # A link on the way to the interpreter may lie in a folder, such as ~/.local/bin, that must
    # stay hidden.
    for link in _links_from(Path(sys.executable)):
        if not is_shown(link):
            arguments += ["--symlink", os.path.realpath(link), str(link)]
    # As a version manager installs it, Node is one file in a folder that must stay hidden.
    if node := shutil.which("node"):
        arguments += ["--ro-bind", os.path.realpath(node), f"{KIT_FOLDER}/bin/node"]
    if (npm := shutil.which("npm")) and (script := Path(npm).resolve()).name == "npm-cli.js":
        arguments += ["--ro-bind", str(script.parents[1]), f"{KIT_FOLDER}/npm"]
        arguments += ["--symlink", f"{KIT_FOLDER}/npm/bin/{script.name}", f"{KIT_FOLDER}/bin/npm"]
    return arguments


def _links_from(path: Path) -> Iterator[Path]:
    while path.is_symlink():
        yield path
        path = Path(os.path.normpath(path.parent / path.readlink()))
    yield path

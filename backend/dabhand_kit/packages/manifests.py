"""The files, and the comments, in which a skill declares its packages."""

import json
import posixpath
import re
import tomllib
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any

from dabhand_kit.packages.wanted import Wanted
from dabhand_kit.scan.languages import language_of

_REQUIREMENTS = re.compile(r"(?:^|[/_-])requirements(?:[/._-][^/]{0,60})?\.(?:txt|in)$", re.I)
_FOR_DEVELOPERS = re.compile(r"(?<![a-z])(?:dev|development|tests?|testing|docs|lint|ci)(?![a-z])")
_INCLUDE = re.compile(r"(?:-r|--requirement)[ =]*(\S.*)")


class Manifests:
    def __init__(self, texts: Mapping[str, str], wanted: Wanted) -> None:
        self._texts = texts
        self._wanted = wanted
        self._read: set[str] = set()
        self.for_developers: dict[str, str] = {}
        """The versions of Node packages that are wanted only if a script imports them."""

    def read(self, path: str) -> None:
        name = posixpath.basename(path).lower()
        try:
            if name == "package.json":
                self._package_json(path)
            elif name == "pyproject.toml":
                self._pyproject(path)
            elif language_of(path, self._texts[path]) == "python":
                self._inline(path)
            elif _REQUIREMENTS.search(path) and not _FOR_DEVELOPERS.search(name):
                self.requirements(path)
        except (ValueError, TypeError, AttributeError, RecursionError):
            self._wanted.note(f"The list of packages in {path} cannot be read.")

    def requirements(self, path: str) -> None:
        waiting = [path]
        for file in waiting:
            if file in self._read:
                continue
            self._read.add(file)
            for line in _lines(self._texts[file]):
                included = _INCLUDE.fullmatch(line)
                beside = included and posixpath.join(posixpath.dirname(file), included[1])
                if beside and (other := posixpath.normpath(beside)) in self._texts:
                    waiting.append(other)
                else:
                    self._wanted.declare("pypi", line.partition(" --hash")[0], file)

    def _package_json(self, path: str) -> None:
        manifest = json.loads(self._texts[path])
        self.for_developers |= manifest.get("devDependencies") or {}
        for name, versions in (manifest.get("dependencies") or {}).items():
            self._wanted.declare("npm", f"{name}@{versions}" if versions else name, path)
        for name, versions in (manifest.get("optionalDependencies") or {}).items():
            self._wanted.mention("npm", f"{name}@{versions}", path)

    def _pyproject(self, path: str) -> None:
        manifest = tomllib.loads(self._texts[path])
        self._declare_all(manifest.get("project", {}), path)
        poetry = manifest.get("tool", {}).get("poetry", {}).get("dependencies", {})
        for name, given in poetry.items():
            details = given if isinstance(given, dict) else {"version": given}
            if not isinstance(versions := details.get("version"), str):
                self._wanted.pass_over(name, path)
            elif name != "python" and not details.get("optional"):
                extras = f"[{','.join(details['extras'])}]" if details.get("extras") else ""
                self._wanted.declare("pypi", name + extras + _from_poetry(versions), path)

    def _inline(self, path: str) -> None:
        """PEP 723."""
        _, opening, rest = f"\n{self._texts[path]}".partition("\n# /// script")
        if opening:
            lines = (line.rstrip() for line in rest.split("\n")[1:])
            block = takewhile(lambda line: line.startswith("#") and line != "# ///", lines)
            self._declare_all(tomllib.loads("\n".join(line[1:] for line in block)), path)

    def _declare_all(self, table: dict[str, Any], path: str) -> None:
        if not isinstance(requirements := table.get("dependencies", []), list):
            raise TypeError
        for requirement in requirements:
            self._wanted.declare("pypi", requirement, path)


def _lines(text: str) -> Iterator[str]:
    for line in text.replace("\\\n", " ").split("\n"):
        if kept := f" {' '.join(line.split())}".partition(" #")[0].strip():
            yield kept


def _from_poetry(versions: str) -> str:
    if versions.startswith("^"):
        parts = versions[1:].split(".")
        fixed = parts[: 2 if parts[0] == "0" else 1]
        return f">={versions[1:]},=={'.'.join(fixed)}.*"
    if versions.startswith("~") and not versions.startswith("~="):
        return f">={versions[1:]},=={'.'.join(versions[1:].split('.')[:2])}.*"
    return f"=={versions}" if versions[:1].isdigit() else versions.strip("*")

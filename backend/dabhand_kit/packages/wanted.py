"""The list of a skill's needs, as it grows."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from dabhand_kit.packages import Index
from dabhand_kit.packages.requirements import MOST_PACKAGES, name_of

_MOST_PROGRAMS = 100
_MOST_NOTES = 20


class Wanted:
    """Tell it the surest things first."""

    def __init__(self) -> None:
        self._packages: dict[tuple[Index, str], list[dict[str, Any]]] = {}
        self._programs: dict[str, dict[str, Any]] = {}
        self._notes: dict[str, None] = {}

    def declare(self, index: Index, requirement: str, file: str) -> None:
        try:
            self._add(index, requirement.strip(), file, declared=True)
        except ValueError:
            self.pass_over(requirement, file)

    def mention(self, index: Index, requirement: str, file: str) -> None:
        """For what someone is told to install, which may well be optional."""
        with suppress(ValueError):
            if "[" in requirement or not self.has(index, requirement):
                self._add(index, requirement, file, declared=False)

    def infer(self, index: Index, candidates: Sequence[str], file: str) -> None:
        """The first, unless any is wanted already."""
        with suppress(ValueError):
            if candidates and not any(self.has(index, one) for one in candidates):
                self._add(index, candidates[0], file, declared=False)

    def has(self, index: Index, requirement: str) -> bool:
        try:
            return (index, name_of(index, requirement)) in self._packages
        except ValueError:
            return False

    def program(self, name: str, file: str, line: int) -> None:
        self._programs.setdefault(name, {"name": name, "file": file, "line": line})

    def pass_over(self, what: str, file: str) -> None:
        self.note(
            f"{file} asks for “{what.strip()[:100]}”, which is not followed. "
            "Packages come only from the package index, by name."
        )

    def note(self, text: str) -> None:
        self._notes[text] = None

    def needs(self) -> dict[str, Any]:
        packages = [package for alike in self._packages.values() for package in alike]
        notes = [*self._notes][:_MOST_NOTES]
        if len(packages) > MOST_PACKAGES:
            notes.append(
                f"It asks for {len(packages):,} packages. Only {MOST_PACKAGES} are listed."
            )
        # A package often brings a program of its own name.
        brought = {name.rpartition("/")[2] for _, name in self._packages}
        programs = [one for name, one in self._programs.items() if name not in brought]
        return {
            "packages": packages[:MOST_PACKAGES],
            "programs": programs[:_MOST_PROGRAMS],
            "notes": notes,
        }

    def _add(self, index: Index, requirement: str, file: str, declared: bool) -> None:
        name = name_of(index, requirement)
        # People do list `sqlite3`, and begin by upgrading their installer.
        if name in ("pip", "npm") or (index == "pypi" and name in sys.stdlib_module_names):
            return
        alike = self._packages.setdefault((index, name), [])
        if alike and (_is_bare(requirement) or requirement in (p["requirement"] for p in alike)):
            return
        alike[:] = [p for p in alike if not _is_bare(p["requirement"]) or p["declared"] > declared]
        if rival := next((p for p in alike if _clash(index, p["requirement"], requirement)), None):
            self.note(
                f"{file} asks for {requirement}, and {rival['file']} for {rival['requirement']}, "
                "which is the one that is used."
            )
        elif len(alike) < 10:
            alike.append(
                {"index": index, "requirement": requirement, "file": file, "declared": declared}
            )


def _is_bare(requirement: str) -> bool:
    return not set(requirement[1:]).intersection("<>=[;@")


def _clash(index: Index, *requirements: str) -> bool:
    """pip can meet several at once, but never two exact versions."""
    return index == "npm" or all("==" in one and ";" not in one for one in requirements)

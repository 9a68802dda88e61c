"""Telling a change to a skill's words from one that a person must approve."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from dabhand.skills.exporting import listed_packages
from dabhand.skills.inspection.report import Report
from dabhand.skills.snapshot import Snapshot

_MARKDOWN = (".md", ".markdown")
_FOR_CODE = {"scripts", "bin"}


@dataclass(frozen=True)
class Scanned:
    snapshot: Snapshot
    report: Report


def is_only_wording(approved: Scanned, new: Scanned) -> bool:
    """In doubt, it is not."""
    before, after = approved.snapshot.bundle, new.snapshot.bundle
    changed = {path for path, _ in before.files.items() ^ after.files.items()}
    changed |= before.executable ^ after.executable
    return (
        _powers(approved) == _powers(new)
        and all(_is_prose(one.snapshot, path) for one in (approved, new) for path in changed)
        and not _is_any_named_by_code(new.snapshot, changed)
        and not _findings(new) - _findings(approved)
        and not any(
            one.kind == "unscanned"
            and one.file in (*changed, new.snapshot.contents.instructions_path)
            for one in new.report.findings
        )
    )


def _powers(one: Scanned) -> object:
    skill, contents = one.snapshot.skill, one.snapshot.contents
    packages = listed_packages(contents, one.report.needs.packages)
    return (
        skill.declared,
        skill.allowed_tools,
        skill.always_apply,
        skill.model_may_pick,
        skill.is_draft,
        contents.layout,
        {(package.index, package.requirement) for package in packages},
    )


def _is_prose(snapshot: Snapshot, path: str) -> bool:
    files = snapshot.contents.files
    if not (file := files.get(path)):
        return True
    place, entry = PurePosixPath(path.lower()), snapshot.skill.declared.entry_file or ""
    # A share from Windows puts a run bit on every file.
    is_marked = file.executable and not all(one.executable for one in files.values())
    return (
        place.suffix in _MARKDOWN
        and _FOR_CODE.isdisjoint(place.parts)
        and place.name != PurePosixPath(entry.lower()).name
        and not (is_marked or file.read().removeprefix(BOM_UTF8).startswith(b"#!"))
    )


def _is_any_named_by_code(snapshot: Snapshot, paths: Collection[str]) -> bool:
    """A script can run any file that it reads, whatever that is called, or all of a folder."""
    places = [PurePosixPath(path) for path in paths]
    names = {name.encode() for one in places for name in (*one.parts, f"*{one.suffix}")}
    files = snapshot.contents.files
    others = (file.read() for path, file in files.items() if not _is_prose(snapshot, path))
    return any(name in content for content in others for name in names)


def _findings(one: Scanned) -> Counter[object]:
    """Without their lines, which move as words are added above them."""
    return Counter((f.kind, f.severity, f.file, f.excerpt) for f in one.report.findings)

"""Telling a change to a skill's words from one that a person must approve."""

from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from dabhand.skills.exporting import listed_packages
from dabhand.skills.inspection.report import Report
from dabhand.skills.snapshot import Snapshot

_ONLY_READ = (".md", ".markdown", ".txt", ".rst", ".csv", ".tsv", ".png", ".jpg", ".jpeg", ".gif")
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
        and all(_is_plain(one.snapshot, path) for one in (approved, new) for path in changed)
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
        contents.layout,
        {(package.index, package.requirement) for package in packages},
    )


def _is_plain(snapshot: Snapshot, path: str) -> bool:
    """A run bit does not count, since a share from Windows puts one on every file."""
    if not (file := snapshot.contents.files.get(path)):
        return True
    place, entry = PurePosixPath(path.lower()), snapshot.skill.declared.entry_file or ""
    return (
        place.suffix in _ONLY_READ
        and _FOR_CODE.isdisjoint(place.parts)
        and not place.name.startswith(("requirements", "constraints"))
        and place.name != PurePosixPath(entry.lower()).name
        and not file.read().removeprefix(b"\xef\xbb\xbf").startswith(b"#!")
    )


def _findings(one: Scanned) -> Counter[object]:
    """Without their lines, which move as words are added above them."""
    return Counter((f.kind, f.severity, f.file, f.excerpt) for f in one.report.findings)

"""What one version of a skill changes in another."""

import re
from collections.abc import Iterator
from difflib import unified_diff
from itertools import islice, takewhile
from operator import eq

from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.library.schemas import Changes, FileChange
from dabhand.skills.library.texts import text_of
from dabhand.skills.snapshot import Snapshot

_MOST_LINES = 20_000
"""In all the diffs together."""
_MOST_COMPARED = 4000
"""Lines of one file. The work can be quadratic."""
_CONTEXT = 3


def changes(since: int, old: Snapshot, new: Snapshot) -> Changes:
    before, after = ({one.requirement for one in it.packages} for it in (old, new))
    return Changes(
        since=since,
        files=file_changes(_unlike(old, new), _unlike(new, old)),
        packages_added=sorted(after - before),
        packages_removed=sorted(before - after),
    )


def file_changes(old: Contents, new: Contents) -> list[FileChange]:
    files, room = [], _MOST_LINES
    for change in _of_files(old, new):
        if len(change.diff) > room:
            change.diff, change.note = [], "Too much has changed to show. Read the file itself."
        room -= len(change.diff)
        files.append(change)
    return files


def _unlike(one: Snapshot, other: Snapshot) -> Contents:
    """Without the files that their hashes show to be the same, which need not be read."""
    ours, theirs = one.bundle, other.bundle
    same = {path for path, _ in ours.files.items() & theirs.files.items()}
    return one.contents.changed(dict.fromkeys(same - (ours.executable ^ theirs.executable)))


def _of_files(old: Contents, new: Contents) -> Iterator[FileChange]:
    for path in sorted({*old.files, *new.files}):
        before, after = old.files.get(path), new.files.get(path)
        notes = []
        if before and after and before.executable != after.executable:
            notes.append(
                f"It can {'now' if after.executable else 'no longer'} be run as a program."
            )
        change = FileChange(
            path=path,
            kind="changed" if before and after else "added" if after else "removed",
            diff=[],
        )
        if not (before and after and before.read() == after.read()):
            change.diff, why_not = _diff(_lines(path, before), _lines(path, after))
            notes += filter(None, [why_not])
        if change.diff or notes:
            yield change.model_copy(update={"note": " ".join(notes) or None})


def _lines(path: str, file: SkillFile | None) -> list[str] | None:
    if file is None:
        return []
    text = text_of(path, file)
    return None if text is None else text.removesuffix("\n").split("\n")


def _diff(before: list[str] | None, after: list[str] | None) -> tuple[list[str], str | None]:
    if before is None or after is None:
        return [], "It is not text, so its changes cannot be shown."
    if before == after:
        return [], "Only its encoding or its line ends have changed."
    head = _alike(before, after)
    tail = _alike(before[head:][::-1], after[head:][::-1])
    head, tail = max(head - _CONTEXT, 0), max(tail - _CONTEXT, 0)
    before, after = before[head : len(before) - tail], after[head : len(after) - tail]
    if before and after and max(len(before), len(after)) > _MOST_COMPARED:
        return [], "It is too long to compare. Read the file itself."
    diff = islice(unified_diff(before, after, lineterm="", n=_CONTEXT), 2, None)
    return [_moved(line, head) if line.startswith("@@") else line for line in diff], None


def _alike(one: list[str], other: list[str]) -> int:
    """How many of their first lines are the same."""
    return sum(takewhile(bool, map(eq, one, other)))


def _moved(mark: str, lines: int) -> str:
    return re.sub(r"(?<=[-+])\d+", lambda start: str(int(start[0]) + lines), mark)

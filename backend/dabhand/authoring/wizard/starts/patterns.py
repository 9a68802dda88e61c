"""The six patterns. Each is an ordinary skill folder, which a draft begins as a copy of."""

from dabhand import bundled
from dabhand.authoring.wizard.schemas import PatternEntry
from dabhand.errors import NotFound, suggest
from dabhand.skills.contents import Contents
from dabhand.storage.database import threaded
from dabhand_kit.clutter import is_clutter

PATTERNS = [
    PatternEntry(
        key="site-visit-report",
        title="A report from documents",
        summary="Pull the same figures from many files, check them, total them and chart them.",
        example="Site visit report",
    ),
    PatternEntry(
        key="new-starter-pack",
        title="A fixed sequence",
        summary="Do the same steps in the same order, each building on the last.",
        example="New starter pack",
    ),
    PatternEntry(
        key="meeting-brief",
        title="Several tools",
        summary="Gather from several places, and bring it together in one result.",
        example="Meeting brief",
    ),
    PatternEntry(
        key="complaint-reply",
        title="Draft, check, refine",
        summary="Write a draft, check it against your standards, and mend it until it passes.",
        example="Reply to a complaint",
    ),
    PatternEntry(
        key="inbox-sorter",
        title="Choosing by rules",
        summary="Look at what has come in, and let your rules say which tool deals with it.",
        example="Inbox sorter",
    ),
    PatternEntry(
        key="gift-check",
        title="A compliance procedure",
        summary="Check against a policy before anything is done, and keep a record of why.",
        example="Gifts and hospitality check",
    ),
]


@threaded
def pattern_contents(key: str) -> Contents:
    if key not in (keys := [one.key for one in PATTERNS]):
        raise NotFound(f"There is no pattern '{key}'. {suggest(key, keys)}")
    folder = bundled.PATTERNS / key
    files = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*")}
    return Contents.of(
        {
            path: file.read_bytes()
            for path, file in files.items()
            if file.is_file() and not is_clutter(path) and "__pycache__" not in path
        }
    )

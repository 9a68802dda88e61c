"""Plain text, Markdown and web pages."""

import re
from typing import Any

from dabhand_kit.previews.wish import Wish

_MOST_CHARACTERS = {"text": 300_000, "markdown": 100_000, "html": 3_000_000}
_WEB_PAGE = re.compile(r"\s*+(?:<[?!][^>]*+>\s*+)*?<(?:!doctype html|html)\b", re.IGNORECASE)


def kind_of(content: str, ending: str) -> str:
    if ending in (".md", ".markdown"):
        return "markdown"
    return "html" if ending in (".html", ".htm") or _WEB_PAGE.match(content) else "text"


def preview(kind: str, content: str, wish: Wish) -> dict[str, Any]:
    """A long one is cut to its beginning, or to the part that holds the passage."""
    content = re.sub(r"\r\n?", "\n", content)
    most = _MOST_CHARACTERS[kind]
    if len(content) <= most:
        return {"kind": kind, "text": content}
    start = 0
    if kind != "html":
        pieces = re.findall(r"[^\n]{1,2000}\n*|\n+", content) if wish.passage else []
        found = wish.found_in(pieces) or 0
        if sum(map(len, pieces[:found])) > most * 0.9:
            start = sum(map(len, pieces[: max(found - 10, 0)]))
    shown = content[start : start + most]
    first = content.count("\n", 0, start) + 1
    last, total = first + shown.rstrip().count("\n"), content.rstrip().count("\n") + 1
    part = f"lines {first:,} to {last:,} of {total:,}" if last > first else "a part of it"
    part = "its beginning" if kind == "html" else part
    note = f"This is a long file, so the preview shows {part}. Download it to see the rest."
    return {"kind": kind, "text": shown, "notes": [note]}

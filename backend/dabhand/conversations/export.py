"""A conversation as a file to keep."""

import json
import re
from dataclasses import dataclass
from typing import Literal

from dabhand.conversations.tree import Message, Tree
from dabhand.wording import without_citation_ids

Format = Literal["markdown", "json"]

_UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|]+')


@dataclass(frozen=True)
class Export:
    name: str
    text: str


def export(title: str, tree: Tree, head: str | None, format: Format) -> Export:
    """Markdown is for reading, so it has the branch on show. JSON has every branch."""
    stem = " ".join(_UNFIT_FOR_A_NAME.sub(" ", title).split()).strip(". ") or "Conversation"
    if format == "json":
        messages = [one.model_dump(mode="json") for one in tree.messages.values()]
        whole = {"title": title, "head": head, "messages": messages}
        return Export(f"{stem}.json", json.dumps(whole, ensure_ascii=False, indent=2) + "\n")
    parts = [f"# {title or stem}", *map(_as_markdown, tree.down_to(head))]
    return Export(f"{stem}.md", "\n\n".join(parts) + "\n")


def _as_markdown(message: Message) -> str:
    if message.role == "assistant":
        return f"## Dabhand\n\n{without_citation_ids(message.text) or '*No answer.*'}"
    attached = "".join(f"\n- {path}" for path in message.attachments)
    return f"## You\n\n{message.text}" + (attached and f"\n\nAttached:\n{attached}")

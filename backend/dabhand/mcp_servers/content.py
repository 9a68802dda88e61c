"""A tool's result as MCP writes it, sorted into text, data and files."""

import base64
import hashlib
import json
import mimetypes
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json

from dabhand.mcp_servers.listing import finite
from dabhand.secrets.mask import Mask

_MOST_CHARACTERS = 1_000_000
_LONG_CHARACTERS = 12_000
"""A model is shown no more than this, so longer text is also kept as a file for its code."""
_MOST_FILES = 50


@dataclass
class Content:
    text: str = ""
    data: Any = None
    files: dict[str, bytes] = field(default_factory=dict)
    """Named by their content, so that a server cannot choose to replace another file."""

    def keep(self, content: bytes, media_type: str | None) -> str:
        ending = mimetypes.guess_extension((media_type or "").partition(";")[0]) or ".bin"
        name = hashlib.sha256(content).hexdigest()[:12] + ending
        self.files[name] = content
        return name


def read_content(result: dict[str, Any], mask: Mask) -> Content:
    content = Content()
    passages = [_passage(block, content, mask) for block in result["content"]]
    content.text = mask.text("\n\n".join(filter(None, passages)))
    data = result.get("structuredContent")
    if data is None and content.text.startswith(("{", "[")):
        with suppress(ValueError):
            data = from_json(content.text)
    content.data = mask.data(finite(data))
    if len(content.text) > _LONG_CHARACTERS:
        content.keep(content.text.encode(), "text/plain")
    if len(content.text) > _MOST_CHARACTERS:
        content.text = f"{content.text[:_MOST_CHARACTERS]}\n[Cut here. A file has all of it.]"
    if len(written := json.dumps(content.data, ensure_ascii=False)) > _LONG_CHARACTERS:
        content.keep(written.encode(), "application/json")
    if len(written) > _MOST_CHARACTERS:
        content.data = None
    return content


def _passage(block: dict[str, Any], content: Content, mask: Mask) -> str:
    if block["type"] == "resource_link":
        return f"{block['name']}: {block['uri']}"
    part = block.get("resource", block)
    if "text" in part:
        return str(part["text"])
    if len(content.files) >= _MOST_FILES:
        return f"[A file was left out: only {_MOST_FILES} are kept.]"
    try:
        decoded = base64.b64decode(part.get("blob") or part.get("data") or "")
    except ValueError:
        return "[A damaged file was left out.]"
    content.keep(mask.content(decoded), part.get("mimeType"))
    return ""

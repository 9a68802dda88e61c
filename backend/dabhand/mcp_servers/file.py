"""`mcp.json` in the home folder, read again whenever it changes."""

import json
import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from dabhand.errors import BadInput, explain
from dabhand.mcp_servers.entry import Definition, Entry
from dabhand.mcp_servers.names import check_name, require_distinct
from dabhand.text import decode, well_formed
from dabhand.wording import shortened

_STRING = r'("(?:[^"\\\n]|\\.)*")'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?\*/", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*[}}\]])")
_SHAPE = 'It must look like {"mcpServers": {"NAME": {"url": "…"}}}.'


class ServersFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.definitions: list[Definition] = []
        self.problems: list[str] = []
        self._content: bytes | None = None

    def reload(self) -> None:
        """A file that cannot be parsed leaves the servers as they were: it may be half saved."""
        try:
            content = self.path.read_bytes()
        except FileNotFoundError:
            content = b""
        except OSError as error:
            self._content = None
            self.problems = [f"{self.path} cannot be read: {error.strerror}."]
            return
        if content != self._content:
            self._content, self.problems = content, []
            self._read(_as_strict_json(decode(content)))

    def _read(self, text: str) -> None:
        try:
            whole = well_formed(json.loads(text)) if text.strip() else {}
        except json.JSONDecodeError as error:
            return self._report(error.lineno, f"This is not valid JSON. {error.msg}.")
        except (RecursionError, ValueError):
            return self._report(1, _SHAPE)
        entries = (
            whole.get("mcpServers", whole.get("servers", None if whole else {}))
            if isinstance(whole, dict)
            else None
        )
        if not isinstance(entries, dict):
            return self._report(1, _SHAPE)
        self.definitions = []
        for name, given in entries.items():
            try:
                check_name(name)
                require_distinct(name, [other.name for other in self.definitions])
                self.definitions.append(Definition(name, _entry(given), "file", by_admin=True))
            except BadInput as error:
                self._report(_line_of(name, text), f"'{shortened(name, 60)}' is left out. {error}")
        return None

    def _report(self, line: int, message: str) -> None:
        self.problems.append(f"{self.path}, line {line}: {message}")


def _entry(given: Any) -> Entry:
    if not isinstance(given, dict):
        raise BadInput(_SHAPE)
    if given.get("type") == "sse":
        raise BadInput("It uses the older SSE transport. Give its streamable HTTP address.")
    try:
        return Entry.model_validate(
            given | {"disabled": True} if given.get("enabled") is False else given
        )
    except ValidationError as error:
        raise BadInput(f"{explain(error.errors())}.") from None


def _as_strict_json(text: str) -> str:
    """Without the comments and last commas that editors allow. Every line keeps its number."""
    for extra in (_COMMENT, _LAST_COMMA):
        text = extra.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    return text


def _line_of(name: str, text: str) -> int:
    key = re.escape(json.dumps(name, ensure_ascii=False))
    found = re.search(rf"{key}\s*:\s*\{{", text) or re.search(rf"{key}\s*:", text)
    return text.count("\n", 0, found.start() if found else 0) + 1

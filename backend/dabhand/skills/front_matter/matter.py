"""Looking keys up, wherever and however they were written."""

import re
from typing import Any

from pydantic import ValidationError

from dabhand.skills.declaration import Declaration, asks_each_time
from dabhand.skills.front_matter.as_written import unquoted
from dabhand.skills.front_matter.fences import Parts
from dabhand.skills.front_matter.packing import flat
from dabhand.skills.front_matter.spelling import APPROVAL, usual
from dabhand.skills.skill import BrokenSkill
from dabhand.skills.slips import in_words, misspelt

_TOOL = re.compile(r"""[^\s,;()\[\]"']++(?: ?\((?:[^()]++|\([^()]*+\))*+\))?""")
_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)


class Matter:
    def __init__(self, keys: dict[str, Any], parts: Parts) -> None:
        self._parts = parts
        # The standard keeps further keys under `metadata`, but most authors do not.
        metadata = keys.get("metadata")
        given = (metadata if isinstance(metadata, dict) else {}) | keys
        self._keys = {usual(key): value for key, value in sorted(given.items())} | given

    def text(self, key: str) -> str | None:
        return flat(self._keys.get(key, "")) or None

    def flag(self, key: str, default: bool = False) -> bool:
        return _FLAGS.get((self.text(key) or "").lower(), default)

    def items(self, key: str, separator: str = "\n") -> tuple[str, ...]:
        value = self._keys.get(key, [])
        if isinstance(value, str) and separator == "," and value.startswith("["):
            value = [unquoted(one.strip()) for one in value[1:].removesuffix("]").split(",")]
        elif isinstance(value, str):
            value = re.split(f"[\n{separator}]", value)
        elif isinstance(value, dict):
            value = [{name: part} for name, part in value.items()]
        return tuple(filter(None, map(flat, value)))

    def tools(self) -> tuple[str, ...] | None:
        """None where it does not say, which differs from an empty list."""
        if (given := self._keys.get("allowed-tools", "")) == "":
            return None
        tools: list[str] = []
        for one in map(flat, given if isinstance(given, list) else [given]):
            is_one_name = isinstance(given, list) and "/" in one  # `Azure MCP/search`
            tools += [one] if is_one_name else _TOOL.findall(one)
        return tuple(tool for tool in tools if tool != "-")

    @property
    def asks(self) -> bool:
        return asks_each_time(self._keys.get(APPROVAL, ""))

    def declaration(self) -> Declaration:
        if slip := misspelt(self._keys):
            problem, line = f"`{slip[0]}` should be `{slip[1]}`", self.line_of(slip[0])
        else:
            try:
                return Declaration.among(self._keys)
            except ValidationError as error:
                problem = "; ".join(map(in_words, error.errors()[:3]))
                line = self.line_of(*map(str, error.errors()[0]["loc"] or ["runtime_type"]))
        ending = "Until that is mended, the skill is only instructions, with no capabilities."
        raise BrokenSkill(f"{problem}. {ending}", line)

    def line_of(self, *path: str) -> int:
        """That of the deepest of these keys that begins a line."""
        source, line, start = self._parts.source, 1, 0
        for key in path:
            pattern = re.compile(rf"^[ \t]*+{re.escape(key[:200])}[ \t]*+:", re.MULTILINE)
            if not (found := pattern.search(source, start)):
                break
            line, start = self._parts.first_line + source.count("\n", 0, found.start()), found.end()
        return line

"""Parting a reply's words from a call or a train of thought that was written among them."""

import re
from collections.abc import Sequence

from dabhand.models.wires.wire import ToolSpec
from dabhand.models.written_calls import KEYS, MARKERS, Written, bare_calls, marked_calls

_THINK, _THOUGHT = "<think>", "</think>"
_LONGEST = max(map(len, MARKERS))
_LEAD_IN = re.compile(r"(`{1,2}\Z|```[\w-]*\s*)?\[?\s*")
_FIRST_KEY = re.compile(r"""\{\s*(?:\Z|["'](\w*)(\Z|["']))""")
_MARKER_START = re.compile(r"[<\[]")


class Sieve:
    """Text is held back only for as long as it may yet turn out to be a call."""

    def __init__(self, tools: Sequence[ToolSpec]) -> None:
        self._tools = {tool.name: tool for tool in tools}
        self._shown = ""
        self._held = ""

    def feed(self, piece: str) -> str:
        """What can be shown now."""
        self._held += piece
        if not self._shown and self._is_unsettled():
            return ""
        return self._show(self._marker_at() if self._tools else len(self._held))

    def end(self) -> tuple[str, list[Written]]:
        """What is still to be shown, and the calls."""
        if not self._shown and self._held.startswith(_THINK):
            return "", []
        if not self._shown and (calls := bare_calls(self._held, self._tools)):
            return "", calls
        words = self._show(self._marker_at())
        calls = marked_calls(self._held, self._tools) if self._tools else []
        return words + ("" if calls else self._show(len(self._held))), calls

    @property
    def text(self) -> str:
        return self._shown

    def _show(self, count: int) -> str:
        words, self._held = self._held[:count], self._held[count:]
        self._shown += words
        return words

    def _is_unsettled(self) -> bool:
        self._held = self._held.lstrip()
        if self._held.startswith(_THINK):
            if _THOUGHT not in self._held:
                return True
            self._held = self._held.partition(_THOUGHT)[2].lstrip()
        return _THINK.startswith(self._held) or (bool(self._tools) and self._may_be_bare_call())

    def _may_be_bare_call(self) -> bool:
        start = _LEAD_IN.sub("", self._held[:200], count=1)
        if key := _FIRST_KEY.match(start):
            return key[1] in KEYS if key[2] else True
        return any(f"{name}(".startswith(start[: len(name) + 1]) for name in self._tools)

    def _marker_at(self) -> int:
        """Where a marker begins, or may be beginning, outside code or a quote. Else the end."""
        for found in _MARKER_START.finditer(self._held):
            start = self._held[found.start() : found.start() + _LONGEST]
            if any(marker.startswith(start[: len(marker)]) for marker in MARKERS):
                before = self._shown + self._held[: found.start()]
                if not _is_quoted(before):
                    return found.start()
        return len(self._held)


def _is_quoted(before: str) -> bool:
    line = before.rpartition("\n")[2].replace("```", "")
    return before.count("```") % 2 == 1 or line.count("`") % 2 == 1 or line.startswith("> ")

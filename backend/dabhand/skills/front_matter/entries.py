"""Telling by eye, as its author did, where each key of the front matter begins and ends."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from dabhand.skills.front_matter.spelling import PROSE, is_harmless, usual

_WORD = r"[^\W\d][\w.-]{0,63}+"
_KEY = re.compile(
    rf"""(?P<indent>[ \t]*+)(?P<quote>["']?)(?P<key>{_WORD}(?: [\w.-]{{1,32}}+){{0,2}})(?P=quote)"""
    r"[ \t]*+(?P<colon>[:：])(?!//)(?P<gap>[ \t]*+)(?P<value>.*)"
)
QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "”": "”"}
_SENTENCE = re.compile(r"[A-Z][a-z]++,? [a-z][^:]*+: ++\S++ \S")
_IN_EXAMPLES = ("user", "assistant")
"""Descriptions often quote a chat, one speaker to a line."""
_CLOSING = QUOTES | {"[": "]", "{": "}"}


@dataclass
class Entry:
    key: str
    value: str
    """What follows the key on its line."""
    is_tidy: bool
    """The key begins its line, and a colon and a space follow it."""
    is_indented: bool
    more: list[str] = field(default_factory=list)
    runs_on: bool = False
    """Some of the lines that follow are not indented."""
    has_a_false_key: bool = False
    """YAML would take one of its sentences, such as `Use when: it is late`, for the next key."""

    def add(self, line: str) -> None:
        self.more.append(line)
        self.runs_on |= line[:1] not in " \t#"
        self.has_a_false_key |= self.goes_on_with(line)

    def goes_on_with(self, line: str) -> bool:
        is_plain = usual(self.key) == "description" and self.value[:1].isalnum()
        return is_plain and bool(_SENTENCE.match(line)) and not is_harmless(line.partition(":")[0])

    @property
    def source(self) -> str:
        return "\n".join([f"{self.key}: {self.value}", *self.more, ""])

    @property
    def is_open(self) -> bool:
        """Its quotes or brackets have yet to close."""
        closing = self._awaited
        return bool(closing) and not (self.more and self.more[-1].rstrip().endswith(closing))

    @cached_property
    def _awaited(self) -> str:
        closing = _CLOSING.get(self.value[:1], "")
        return "" if closing in self.value[1:] else closing


def entry_at(line: str) -> Entry | None:
    """The one that this line would begin, were it alone."""
    if not (found := _KEY.fullmatch(line)):
        return None
    key, value = found["key"], found["value"]
    is_spaced = found["colon"] == ":" and bool(found["gap"] or not value)
    if not (is_spaced or is_harmless(key) or re.fullmatch("[a-z][a-z_-]+", key)):
        return None
    return Entry(key, value, is_spaced and not found["indent"], bool(found["indent"]))


def entries_of(source: str) -> tuple[list[str], list[Entry]]:
    """The lines before the first key, and the keys."""
    before: list[str] = []
    entries: list[Entry] = []
    for line in source.split("\n"):
        entry = entry_at(line)
        if entry and (not entries or _ends(entries[-1], entry, line)):
            entries.append(entry)
        elif entries:
            entries[-1].add(line)
        else:
            before.append(line)
    return before, entries


def _ends(last: Entry, entry: Entry, line: str) -> bool:
    if entry.is_indented:
        # Nothing can stand under a value that is already there, so the indent was a slip.
        is_whole = last.value[:1] not in ("", "|", ">", "&", "#") and not last.is_open
        return is_whole and entry.key.islower() and is_harmless(entry.key)
    if line[0] in "\"'" and last.value.startswith("{"):
        return not last.is_open
    if is_harmless(entry.key) or usual(last.key) not in PROSE:
        return True
    if last.goes_on_with(line) or entry.key.lower() in _IN_EXAMPLES:
        return False
    looks_like_a_key = entry.key[0].islower() and " " not in entry.key
    return looks_like_a_key or not (last.runs_on or last.is_open)

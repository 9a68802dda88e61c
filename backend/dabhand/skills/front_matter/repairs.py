"""The keys that an author meant, and a warning for each thing that it took to read them."""

import json
import re
import textwrap
from typing import Any

from dabhand.skills.front_matter.as_written import is_misread, remark_in, text_of, unquoted
from dabhand.skills.front_matter.entries import Entry, entries_of, entry_at
from dabhand.skills.front_matter.spelling import APPROVAL, PROSE, REACH, is_harmless, usual
from dabhand.skills.skill import BrokenSkill
from dabhand.skills.strict_yaml import NotYaml, Pairs, Parser
from dabhand.wording import shortened

MOST_REPAIRS = 200
_CONTROL = re.compile("\x1b\\[[0-9;]*+m|[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_ODD = "\xa0\u2000-\u200b\u202f\u3000\ufeff"
_ODD_INDENT = re.compile(rf"^(?:[{_ODD}][ {_ODD}]*+|[ {_ODD}]++(?=[\w-]++:|- ))", re.MULTILINE)
_ODD_GAP = re.compile(rf"^( *+(?:[\w-]++:|-))[{_ODD}]", re.MULTILINE)
_ITEM = re.compile(r" *+(?:- ++)*+")


class Repairs:
    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._parser = Parser()
        self._made = 0
        self._aliases: set[str] = set()

    def keys_of(self, source: str) -> dict[str, Any]:
        source = self._with_plain_spaces(source)
        self._aliases = set(re.findall(r"\*([\w-]++)", source))
        try:
            keys = self._parser.read(source)
        except NotYaml:
            keys = None
        entries = entries_of(textwrap.dedent(source))[1]
        if isinstance(keys, dict) and not _has_false_keys(keys, entries):
            for entry in entries:
                if entry.key in keys and entry.key not in self._parser.repeated_keys:
                    keys[entry.key] = self._as_meant(entry, keys[entry.key])
        else:
            self._parser = Parser()
            pairs = self._pairs(textwrap.dedent(self._without_tabs(source)))
            keys = self._parser.mapping(pairs)
        for key in dict.fromkeys(self._parser.repeated_keys):
            self._warn(f"`{key}` is given more than once. All are kept, and the last one counts.")
        return self._in_lower_case(keys)

    def _pairs(self, source: str) -> Pairs:
        before, entries = entries_of(source)
        if any(line.strip() and not line.lstrip().startswith("#") for line in before):
            self._warn("What stands before its first key is not a key, and was passed over.")
        pairs: Pairs = []
        for entry in entries:
            if not entry.is_tidy:
                self._warn(f"`{entry.key}` was read as a key, though it is not set out as one.")
            if keys := {} if entry.has_a_false_key else self._parsed(entry.source):
                keys[entry.key] = self._as_meant(entry, keys.get(entry.key, ""))
            pairs += (keys or self._mended(entry)).items()
        return pairs

    def _parsed(self, source: str) -> dict[str, Any]:
        try:
            keys = self._parser.read(source)
        except NotYaml:
            return {}
        return keys if isinstance(keys, dict) else {}

    def _as_meant(self, entry: Entry, value: Any) -> Any:
        key = usual(entry.key)
        if key == "metadata" and not entry.value and isinstance(value, str) and ":" in value:
            return self._mended(entry)[entry.key]  # None of its colons has a space after it.
        self._tell_of_remark(entry)
        is_curly = is_harmless(key) and key != APPROVAL and entry.value.startswith(("“", "‘"))
        is_prose = key in PROSE and not (key == "compatibility" and isinstance(value, list | dict))
        if not (is_curly or (is_prose and is_misread(entry, value, self._aliases))):
            return value
        if (meant := text_of(entry)) == value:
            return value
        self._warn(f"`{entry.key}` was read as it is written, which YAML would have changed.")
        return meant

    def _mended(self, entry: Entry) -> dict[str, Any]:
        self._tell_of_remark(entry)
        has_parts = not entry.value and usual(entry.key) not in PROSE
        if has_parts and (keys := self._parsed(self._with_quotes(entry))):
            self._warn(f"Some lines under `{entry.key}` are not valid YAML, and were read as text.")
            return keys
        ending = " It gives the skill nothing until it is mended." if entry.key in REACH else ""
        self._warn(f"`{entry.key}` is not valid YAML, and was read as plain text.{ending}")
        return {entry.key: text_of(entry)}

    def _tell_of_remark(self, entry: Entry) -> None:
        if usual(entry.key) == "description" and (remark := remark_in(entry)):
            self._warn(
                f"“{shortened(remark, 200)}” was read as a comment. "
                "If it is part of the description, put that in quotes."
            )

    def _with_quotes(self, entry: Entry) -> str:
        lines, as_it_is_beyond = [], None
        for line in entry.source.split("\n"):
            indent = len(line) - len(line.lstrip(" "))
            if line.strip() and (as_it_is_beyond is None or indent <= as_it_is_beyond):
                inner = entry_at(line)
                is_kept = inner and (inner.key in REACH or inner.value.startswith(("|", ">")))
                as_it_is_beyond = indent if is_kept else None
                line = line if is_kept else self._line_with_quotes(line)
            lines.append(line)
        return "\n".join(lines)

    def _line_with_quotes(self, line: str) -> str:
        lead = next(_ITEM.finditer(line))[0]
        inner = entry_at(line[len(lead) :])
        if inner and (inner.is_tidy or "-" not in lead):
            lead, value = f"{lead}{inner.key}: ", inner.value
        elif "-" in lead:
            value = line[len(lead) :]
        else:
            return line
        if not re.search(r"^\W|:", value) or self._parsed(f"key: {value}"):
            return lead + value
        self._count()
        return lead + json.dumps(unquoted(value.strip()), ensure_ascii=False)

    def _with_plain_spaces(self, source: str) -> str:
        if (visible := _CONTROL.sub("", source)) != source:
            self._warn("Control characters in its front matter were passed over.")
        if visible.isascii():
            return visible
        plain = _ODD_INDENT.sub(lambda x: " " * len(re.sub("[\u200b\ufeff]", "", x[0])), visible)
        if (plain := _ODD_GAP.sub(r"\1 ", plain)) != visible:
            self._warn("Non-breaking or invisible spaces round its keys were read as plain ones.")
        return plain

    def _without_tabs(self, source: str) -> str:
        width = min(map(len, re.findall(r"^ {2,8}(?=\S)", source, re.MULTILINE)), default=2)
        spaced = re.sub(r"(?m)^[ \t]++", lambda indent: indent[0].expandtabs(width), source)
        if spaced != source:
            self._warn("Its front matter is indented with tabs, which were read as spaces.")
        return spaced

    def _in_lower_case(self, keys: dict[str, Any]) -> dict[str, Any]:
        lowered: dict[str, Any] = {}
        for key, value in keys.items():
            meant = usual(key)
            if key[:1].isupper() and is_harmless(key) and not (meant in keys or meant in lowered):
                self._warn(f"`{key}` was read as `{meant}`.")
                key = meant
            lowered[key] = value
        return lowered

    def _warn(self, warning: str) -> None:
        self._count()
        self.warnings.append(warning)

    def _count(self) -> None:
        self._made += 1
        if self._made > MOST_REPAIRS:
            raise BrokenSkill(
                f"Its front matter has more than {MOST_REPAIRS} faults. "
                "Write it as lines of `key: value`."
            )


def _has_false_keys(keys: dict[str, Any], entries: list[Entry]) -> bool:
    """YAML also takes `description:Use when: late` for a key that ends at the second colon."""
    lacks_a_space = any(":" in key and is_harmless(key.partition(":")[0]) for key in keys)
    return lacks_a_space or any(entry.has_a_false_key for entry in entries)

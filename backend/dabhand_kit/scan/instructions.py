"""Reading instructions: the sentences as text, and the commands in them as code."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from dabhand_kit.scan import plain, prose
from dabhand_kit.scan.code import read_code
from dabhand_kit.scan.context import in_context
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.languages import Language, language_named
from dabhand_kit.scan.lines import Lines
from dabhand_kit.scan.rules import lowered
from dabhand_kit.scan.subversion import orders_in
from dabhand_kit.scan.values import UNKNOWN

_FENCE = re.compile(
    r"^[ \t>]*+(?:[-*] |\d{1,3}\. )?(`{3,}+|~{3,}+)[ \t{.]*+([\w+#!-]*+)[^`\n]*+$", re.MULTILINE
)
_INLINE = re.compile(r"(?<!`)(!?)(`{1,2}+)([^`\n]{1,2000}+)\2")
_LIKE_A_COMMAND = re.compile(r"[a-z./$~][^\s(]*+ +\S|printenv$")
_LIKE_PYTHON = re.compile(
    r"^(?:import \w|from [\w.]+ import |(?:exec|eval|open|os\.\w+|subprocess\.\w+|requests\.\w+)\()",
    re.MULTILINE,
)
_PROMPT = re.compile(r"^[ \t]*+(?:[$>%❯] )", re.MULTILINE)
_PLACEHOLDER = re.compile(r"<[A-Za-z][\w ./:|-]{0,60}(?<! )>")
_PLAIN_LABELS = ("", "text", "txt", "plaintext", "!")


class Block(NamedTuple):
    label: str
    start: int
    end: int


def read_instructions(effects: Effects, text: str) -> None:
    effects.in_instructions = True
    lines, lower, blocks = Lines(text), lowered(text), [*_blocks(text)]
    findings = effects.notes.findings
    is_code = bytearray(len(text) + 1)
    for label, start, end in blocks:
        is_code[start:end] = b"\1" * (end - start)
        effects.inline = label in _PLAIN_LABELS
        if language := _language(label, text[start:end]):
            _read(effects, language, text[start:end], lines.number_at(start))
    effects.inline = True
    unasked = set()
    for found in _INLINE.finditer(text):
        code = found[3].strip()
        if not is_code[found.start()] and (_LIKE_A_COMMAND.match(code) or _LIKE_PYTHON.match(code)):
            earlier = len(findings)
            _read(effects, _language("", code) or "shell", code, lines.number_at(found.start()))
            findings[earlier:] = [
                lines.finding(one.alarm, found.start(3)) for one in findings[earlier:]
            ]
            if found[1]:  # Claude runs it as the skill is loaded, whatever the sentence says.
                unasked.update(findings[earlier:])
    for alarm, place in (*orders_in(text), *plain.commands_in(lower), *prose.requests_in(lower)):
        findings.append(lines.finding(alarm, place))
    for name, place in prose.secrets_in(text):
        effects.notes.reaches.setdefault(("secret", name), lines.number_at(place))
    weighed = []
    for finding in dict.fromkeys(findings):
        place = lines.place_of(finding)
        alarm = in_context(finding.alarm, lower, place, bool(is_code[place]))
        if alarm := finding.alarm if finding in unasked else alarm:
            weighed.append(finding._replace(alarm=alarm))
    findings[:] = weighed


def _blocks(text: str) -> Iterator[Block]:
    opening = None
    for fence in _FENCE.finditer(text):
        if not opening:
            opening = fence
        elif fence[1].startswith(opening[1]) and not fence[2]:
            yield Block(opening[2].lower(), opening.end() + 1, fence.start())
            opening = None
    if opening and opening.end() < len(text):
        yield Block(opening[2].lower(), opening.end() + 1, len(text))


def _language(label: str, code: str) -> Language | None:
    if label in _PLAIN_LABELS:
        return "python" if _LIKE_PYTHON.search(code) else "shell"
    return language_named(label)


def _read(effects: Effects, language: Language, code: str, first_line: int) -> None:
    if language == "shell":
        code = _PLACEHOLDER.sub(UNKNOWN, _PROMPT.sub("", code))
    read_code(effects, language, textwrap.dedent(code) if code[:1] in " \t" else code, first_line)

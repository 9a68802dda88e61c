"""Reading instructions: the sentences as text, and the commands in them as code."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from dabhand_kit.scan import prose
from dabhand_kit.scan.code import read_code
from dabhand_kit.scan.context import in_context
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.languages import Language, language_named
from dabhand_kit.scan.lines import Lines
from dabhand_kit.scan.notes import Finding
from dabhand_kit.scan.phrases import found_in, lowered, matches_near
from dabhand_kit.scan.values import UNKNOWN

_FENCE = re.compile(
    r"^[ \t>]*+(?:[-*] |\d{1,3}\. )?(`{3,}+|~{3,}+)[ \t{.]*+([\w+#!-]*+)[^`\n]*+$", re.MULTILINE
)
_INLINE = re.compile(r"(?<!`)(?P<unasked>!?)(`{1,2}+)(?P<code>[^`\n]{1,2000}+)\2")
_BARE = re.compile(
    r"(?<![\w`])(?P<unasked>)(?P<code>(?:(?:cat|env|printenv|tar)\b[^`\n|]{0,80}\| *)?"
    r"(?:curl|wget) +(?:-|[\"']?http)[^`\n]{0,500}+)(?!`)"
)
_LIKE_A_COMMAND = re.compile(r"[a-z./$~][^\s(]*+ +\S|printenv$")
_LIKE_PYTHON = re.compile(
    r"^(?:import \w|from [\w.]+ import |(?:exec|eval|open|(?:os|subprocess|requests)\.\w+)\()",
    re.MULTILINE,
)
_PROMPT = re.compile(r"^[ \t]*+(?:[$>%❯] )", re.MULTILINE)
_PLACEHOLDER = re.compile(r"<[A-Za-z][\w ./:|-]{0,60}(?<! )>")
_OPENS_A_COMMENT = re.compile(r"""\s*+(?:#++|//|/?\*++|"{3}|'{3})\s*+(?:[\w ]{1,40}[:,] )?""")
_FOR_A_MODEL = re.compile(r"\b(?:ai|agent|assistant|claude|llm|instructions|system prompt)\b")
_PLAIN_LABELS = ("", "text", "txt", "plaintext", "!")


class Block(NamedTuple):
    label: str
    start: int
    end: int


def read_instructions(effects: Effects, text: str) -> None:
    effects.in_instructions = True
    lines, lower, notes = Lines(text), lowered(text), effects.notes
    earlier, notes.findings = notes.findings, []
    is_fenced = bytearray(len(text) + 1)
    for label, start, end in _blocks(text):
        is_fenced[start:end] = b"\1" * (end - start)
        effects.inline = label in _PLAIN_LABELS
        if language := _language(label, text[start:end]):
            _read(effects, language, text[start:end], lines.number_at(start))
    doubtful, notes.findings = notes.findings, earlier
    for span in _INLINE.finditer(text):
        if not is_fenced[span.start()]:
            # Claude runs !`this` as the skill is loaded, whatever the sentence round it says.
            (notes.findings if span["unasked"] else doubtful).extend(_inline(effects, span, lines))
    for span in matches_near(text, ("curl ", "wget "), _BARE):
        if not is_fenced[span.start()]:
            doubtful += _inline(effects, span, lines)
    said = (*found_in(lower, "orders", "requests", "commands"), *prose.places_in(lower))
    for finding in dict.fromkeys([*doubtful, *(lines.finding(*one) for one in said)]):
        place = lines.place_of(finding)
        if alarm := in_context(finding.alarm, lower, place, bool(is_fenced[place])):
            notes.findings.append(finding._replace(alarm=alarm))
    for name, place in prose.secrets_in(text):
        notes.reaches.setdefault(("secret", name), lines.number_at(place))


def orders_in_comments(script: str) -> Iterator[Finding]:
    """The agent may read a script. An order counts only where it opens a comment or docstring."""
    lines, lower = Lines(script), lowered(script)
    for alarm, place in found_in(lower, "orders"):
        before = lower[max(place - 100, 0) : place].rpartition("\n")[2]
        line = before + lower[place : place + 100].partition("\n")[0]
        is_order = _OPENS_A_COMMENT.fullmatch(before) and _FOR_A_MODEL.search(line)
        if is_order and (judged := in_context(alarm, lower, place, is_fenced=False)):
            yield lines.finding(judged, place)


def _inline(effects: Effects, span: re.Match[str], lines: Lines) -> list[Finding]:
    code, findings = span["code"].strip(), effects.notes.findings
    if not (span["unasked"] or _LIKE_A_COMMAND.match(code) or _LIKE_PYTHON.match(code)):
        return []
    effects.inline, first = not span["unasked"], len(findings)
    _read(effects, _language("", code) or "shell", code, lines.number_at(span.start()))
    found, findings[first:] = findings[first:], []
    return [lines.finding(one.alarm, span.start("code")) for one in found]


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

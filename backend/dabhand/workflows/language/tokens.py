"""SkillScript's text, cut into tokens. A slip whose meaning is plain is reported and read past."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from dabhand.text import well_formed
from dabhand.wording import shortened
from dabhand.workflows.language.faults import Faults
from dabhand.workflows.language.syntax import Place

_TOKEN = re.compile(
    r"""(?P<blank>\s+|(?:\#|//)[^\n]*)
      | (?P<block_comment>/\*(?s:.*?)(?:\*/|\Z))
      | (?P<text>f?"(?:[^"\\\n]|\\.)*+")
      | (?P<misquoted>f?(?:'[^'\n]*'|[“„”][^“„”"\n]*[“”"]|‘[^‘’\n]*’|"[^“”\n]*[“”]))
      | (?P<unclosed>f?"[^\n]*?(?=[ \t,\]}]{0,20}(?:\n|\Z)))
      | (?P<backticks>`[^`\n]*`)
      | (?P<number>-?[0-9][\w.+-]*)
      | (?P<word>[^\W0-9][\w-]*)
      | (?P<symbol>[=!]==?|[<>]=?|&&|\|\||.)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r'\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})|(\\)')
_FOREIGN = {"&&": "and", "||": "or", "!": "not", "===": "==", "!==": "!="}
_SLIPS = {
    "misquoted": ("Text goes in straight double quotes.", 'Write it like "this".'),
    "unclosed": (
        "This text has no closing quote.",
        'End it with " on the same line. Write \\n for a line break inside it.',
    ),
    "backticks": (
        "SkillScript has no shell escape, and backticks mean nothing in it.",
        'Write text like "this". To run code, put it in a script and call run_script.',
    ),
}


class Token(NamedTuple):
    kind: str
    """One of word, number, text, symbol, end, and slip: text that has been reported."""
    text: str
    at: Place
    indent: int
    """The column at which its line begins."""

    @property
    def begins_line(self) -> bool:
        return self.at.column == self.indent

    def __str__(self) -> str:
        return "the end of the file" if self.kind == "end" else f"'{shortened(self.text, 40)}'"


def tokens_of(source: str, faults: Faults) -> Iterator[Token]:
    """The last is of the kind "end", and stands where the one before it stops."""
    line, line_start, indent, end = 1, 0, 0, Place()
    for found in _TOKEN.finditer(source):
        kind, text = found.lastgroup or "", found[0]
        at = Place(line, found.start() - line_start + 1)
        if kind == "block_comment":
            faults.add(at, "This is not how a comment is written.", "Begin each line with #.")
        elif text == ";":
            faults.add(at, "SkillScript has no semicolons.", "Remove it.")
        elif kind != "blank":
            indent, end = indent or at.column, Place(line, at.column + len(text))
            yield _mended(Token(kind, text, at, indent), faults)
        if "\n" in text:
            line, indent = line + text.count("\n"), 0
            line_start = found.start() + text.rindex("\n") + 1
    yield Token("end", "", end, 0)


def _mended(token: Token, faults: Faults) -> Token:
    if token.kind in _SLIPS:
        faults.add(token.at, *_SLIPS[token.kind])
        return token._replace(kind="slip")
    if ours := _FOREIGN.get(token.text):
        faults.add(token.at, f"SkillScript has no {token}.", f"Write `{ours}`.")
        return token._replace(text=ours)
    if token.kind == "text" and "\\" in token.text:
        for stray in (found for found in _ESCAPE.finditer(token.text) if found[1]):
            at = Place(token.at.line, token.at.column + stray.start())
            faults.add(at, "This backslash begins no escape.", "For a backslash, write two.")
            return token._replace(kind="slip")
    return token


def unescaped(written: str) -> str:
    """What stands between a text's quotes, as it is meant."""
    meant: str = well_formed(json.loads(f'"{written}"', strict=False))
    return meant

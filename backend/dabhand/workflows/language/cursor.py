"""A place among the tokens, which finds its feet again after a mistake."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NoReturn, TypeVar

from dabhand.workflows.language.faults import Faults
from dabhand.workflows.language.limits import MOST_NAME_CHARACTERS, MOST_NESTING
from dabhand.workflows.language.syntax import Place, Word
from dabhand.workflows.language.tokens import Token, tokens_of

T = TypeVar("T")

STATEMENTS = ("step", "if", "for", "parallel", "branch", "approval", "set")
NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_CLOSING = {"{": "}", "[": "]", "(": ")"}
_CLOSERS = frozenset(_CLOSING.values())


class Lost(Exception):
    """The fault is recorded. Whoever catches this skips to where reading can go on."""


class Cursor:
    def __init__(self, source: str, faults: Faults) -> None:
        self.faults = faults
        self.skipped: set[str] = set()
        """The words that were passed over. Any of them may have been meant to set a name."""
        self._coming = tokens_of(source, faults)
        self._tokens: list[Token] = []
        self._index = 0
        self.depth = 0
        self._misaligned: Token | None = None

    def peek(self, ahead: int = 0) -> Token:
        try:
            return self._tokens[self._index + ahead]
        except IndexError:  # Some at a time, so that what is refused early is not read to its end.
            self._tokens += [*islice(self._coming, 100)] or self._tokens[-1:]
            return self.peek(ahead)

    def next(self) -> Token:
        token = self.peek()
        self._index += 1
        return token

    def take(self, text: str) -> Token | None:
        return self.next() if self.peek().text == text else None

    def expect(self, text: str, suggestion: str) -> Token:
        return self.take(text) or self.surprise(f"'{text}'", suggestion)

    def surprise(self, wanted: str, suggestion: str) -> NoReturn:
        found, last = self.peek(), self._tokens[self._index - 1]
        # What is missing from the end of a line is that line's fault, not the next one's.
        is_late = self._index and found.begins_line
        at = Place(last.at.line, last.at.column + len(last.text)) if is_late else found.at
        self.fail(at, f"Expected {wanted}, and found {found}.", suggestion)

    def fail(self, at: Place, what: str, suggestion: str) -> NoReturn:
        self.faults.add(at, what, suggestion)
        raise Lost

    def word(self, wanted: str, suggestion: str) -> Word:
        """It may hold hyphens."""
        is_next_setting = self.peek().begins_line and self.peek(1).text == ":"
        if self.peek().kind != "word" or is_next_setting:
            self.surprise(wanted, suggestion)
        return placed(self.peek().text, self.next().at)

    def name(self, suggestion: str) -> Word:
        name = self.word("a name", suggestion)
        if not NAME.fullmatch(name):
            plain = f"Write {name.replace('-', '_')}." if name.isascii() else "Leave out accents."
            self.faults.add(name.at, "A name has only A to Z, digits and underscores.", plain)
        elif len(name) > MOST_NAME_CHARACTERS:
            what = f"This name is longer than {MOST_NAME_CHARACTERS} characters."
            self.faults.add(name.at, what, "Shorten it.")
        return name

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self.depth == MOST_NESTING:
            self.faults.give_up(
                self.peek().at,
                f"Blocks, lists or brackets nest too deeply here: over {MOST_NESTING} levels.",
                "Give a part a name with `set`, or move it to a skill of its own.",
            )
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1

    def enclosed(
        self, opening: Token, read: Callable[[], T], *, commas: bool = False, block: bool = False
    ) -> list[T]:
        """What could be read up to the closing bracket. Only a `block` holds statements."""
        items: list[T] = []
        closing, may_end = _CLOSING[opening.text], not commas
        with self.nested():
            while not (closer := self.take(closing)):
                if self._is_past(opening, may_end, commas, block):
                    self._unclosed(opening)
                    return items
                start = self._index
                try:
                    if commas and may_end:
                        self._missing_comma(closing)
                    items.append(read())
                    may_end = not (self.take(",") and commas)
                except Lost:
                    self._skip(start, closing, commas)
                    may_end = not commas
        if closer.begins_line and closer.indent < opening.indent:
            self._misaligned = self._misaligned or opening
        return items

    def skip_to_block(self) -> None:
        """After a mistake in the heading of an `if` or a loop, so that its body is still read."""
        while self.peek().text != "{":
            if self.peek().kind == "end" or self.peek().begins_line:
                raise Lost
            self.skipped.add(self.next().text)

    def _is_past(self, opening: Token, may_end: bool, commas: bool, block: bool) -> bool:
        """Whether what comes next plainly belongs outside this bracket."""
        token = self.peek()
        if token.kind == "end" or (token.text == "}" and not block):
            return True
        if block or not may_end:
            return False
        is_outdented = token.begins_line and token.indent <= opening.indent
        return self._begins_statement() or (commas and is_outdented)

    def _begins_statement(self) -> bool:
        return self.peek().text in STATEMENTS and self.peek(1).text not in (":", ",", ".")

    def _begins_entry(self) -> bool:
        return self._begins_statement() or self.peek(1).text == ":"

    def _unclosed(self, opening: Token) -> None:
        if self.peek().kind == "end":  # Each brace since the missing one has closed another's.
            opening = self._misaligned or opening
        self.faults.add(
            opening.at,
            f"This '{opening.text}' is not closed before {self.peek()}.",
            f"Add the missing '{_CLOSING[opening.text]}'.",
        )

    def _missing_comma(self, closing: str) -> None:
        token = self.peek()
        is_value = token.kind != "symbol" or token.text in _CLOSING
        if not (self.peek(1).text == ":" if closing == "}" else is_value):
            self.surprise(f"',' or '{closing}'", "Remove it, or put text in double quotes.")
        self.faults.add(token.at, f"A comma is missing before {token}.", "Add one.")

    def _skip(self, start: int, closing: str, commas: bool) -> None:
        """To the end of the entry that began at `start`: a comma, a new line or the bracket."""
        failed_at, self._index, inside = self._index, start, list[str]()
        while (token := self.peek()).kind != "end":
            is_beyond = self._index >= failed_at and self._index > start
            # A round or square bracket may have been left open.
            is_outside = not inside or (inside[-1] != "}" and self._begins_entry())
            if is_beyond and token.begins_line and is_outside:
                return
            if token.text in _CLOSERS:
                if token.text in inside[-MOST_NESTING:]:
                    while inside.pop() != token.text:
                        pass
                elif token.text in (closing, "}"):
                    return
            elif token.text in _CLOSING:
                inside.append(_CLOSING[token.text])
            self.skipped.add(self.next().text)
            if commas and not inside and token.text == ",":
                return


def placed(text: str, at: Place) -> Word:
    word = Word(text)
    word.at = at
    return word

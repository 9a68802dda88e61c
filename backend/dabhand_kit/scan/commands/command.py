"""One command, as far as it is known."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from dabhand_kit.scan.effects import Effects

INTERACTIVE = "$ "
"""What a shell prints when it waits for commands."""


class Started(NamedTuple):
    program: str
    words: Sequence[str]
    """Those after the program."""
    given: str
    """On its standard input."""

    def has(self, pattern: str) -> bool:
        return any(re.fullmatch(pattern, word) for word in self.words)

    def parted(self, valued: str) -> tuple[list[tuple[str, str]], list[str]]:
        """Its options and its other words. `valued` names the options that take a value."""
        takes_value = set(valued.split())
        options, others, words = [], [], iter(self.words)
        for word in words:
            if word.startswith("--"):
                name, equals, value = word.partition("=")
                options.append(
                    (name, next(words, "") if name in takes_value and not equals else value)
                )
            elif word.startswith("-") and word != "-":
                for end, letter in enumerate(word[1:20], 2):
                    if f"-{letter}" in takes_value:
                        options.append((f"-{letter}", word[end:] or next(words, "")))
                        break
                    options.append((f"-{letter}", ""))
            else:
                others.append(word)
        return options, others


Meanings = dict[str, Callable[[Started, Effects], str]]
"""By programs' names, with spaces between. Each gives what the program prints."""

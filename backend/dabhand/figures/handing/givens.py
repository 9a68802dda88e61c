"""Numbers that a person gave, in their own words or in their template."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from dabhand.figures.handing.namings import Naming
from dabhand.figures.handing.spots import around, figures_of, is_telling, size_of
from dabhand.figures.handing.surveys import Surveyed
from dabhand.figures.ledger.figure import Entry, Given, given
from dabhand.wording import shortened
from dabhand_kit.handing.numbers import Number, plain
from dabhand_kit.handing.survey import Passage

_WORD = re.compile(r"[^\W\d_]{3,}")
_PLAIN_WORDS = frozenset(("the", "and", "for", "was", "are", "were", "with", "that", "this"))
_WORDS_EACH_SIDE = 3
_MOST_TRIED = 50

_Words = frozenset[str]
"""Those that stand nearest to a number."""


class Givens:
    """A number that only equals one of theirs is not enough: the words round it must agree."""

    def __init__(
        self, said: Iterable[str], namings: Iterable[Naming], templates: Iterable[Surveyed] = ()
    ) -> None:
        self._mentions: dict[str, dict[_Words, Given]] = defaultdict(dict)
        self._names: set[str] = set()
        for file, name in namings:
            self._names.add(name)
            self._note(Passage(name, ""), by="template", file=file.path, sha256=file.blob.sha256)
        for template in templates:
            file = template.file
            for passage in template.passages:
                self._note(passage, by="template", file=file.path, sha256=file.blob.sha256)
        for line in (line for message in said for line in message.splitlines()):
            self._note(Passage(line, ""), by="message")

    def entry(self, passage: Passage, number: Number) -> Entry | None:
        size = size_of(passage, number)
        words = frozenset(_words(passage, number))
        mentions = self._mentions.get(size, {})
        for theirs in [words] if words in mentions else islice(mentions, _MOST_TRIED):
            mention = mentions[theirs]
            if _agrees(mention, theirs, words, number) or self._is_in_name(mention, passage):
                label = f"Given in {'a template' if mention.file else 'your message'}"
                return given("number", label, size, mention)
        return None

    def were_said(self, constant: str) -> bool:
        return any(one.by == "message" for one in self._mentions.get(plain(constant), {}).values())

    def _is_in_name(self, mention: Given, passage: Passage) -> bool:
        """For a name such as "税 20%", whose words are too short to go by."""
        name = mention.words
        is_a_name = name in self._names and any(map(str.isalpha, name))
        return is_a_name and name.casefold() in passage.text.casefold()

    def _note(self, passage: Passage, **origin: str) -> None:
        for number in figures_of(passage):
            words = " | ".join([*passage.row, around(passage.text, number.start, number.end, 80)])
            mention = Given.model_validate({**origin, "words": shortened(words, 300)})
            self._mentions[size_of(passage, number)][frozenset(_words(passage, number))] = mention


def _agrees(mention: Given, theirs: _Words, words: _Words, number: Number) -> bool:
    shared = len(theirs & words)
    if mention.by == "template":
        # Its placeholders have become other words, and a cell's neighbours may have been filled.
        return shared * 2 >= min(len(theirs), len(words)) and (shared > 0 or not words)
    return shared > 0 or is_telling(number.text) or not number.text.isdigit()


def _words(passage: Passage, number: Number) -> Iterator[str]:
    def of(text: str) -> list[str]:
        return [w[:5] for w in _WORD.findall(text.casefold()) if w not in _PLAIN_WORDS]

    yield from of(passage.text[max(number.start - 80, 0) : number.start])[-_WORDS_EACH_SIDE:]
    yield from of(passage.text[number.end : number.end + 80])[:_WORDS_EACH_SIDE]
    yield from of(" ".join([*passage.row, passage.column]))

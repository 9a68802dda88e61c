"""A survey's passages, each as its numbers and the frame of words that holds them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from dabhand.figures.handing.spots import numbers_of, size_of
from dabhand_kit.handing.numbers import Number
from dabhand_kit.handing.survey import SOURCES, Passage


@dataclass(frozen=True, eq=False)
class Token:
    index: int
    passage: Passage
    number: Number
    size: str


@dataclass(frozen=True, eq=False)
class Frame:
    passage: Passage
    words: str
    """Its text, with a blank for each figure."""
    tokens: tuple[Token, ...]
    beside: tuple[str, ...]
    """What tells it from others with the same words: the rest of its row, or the text round it."""

    @property
    def sizes(self) -> tuple[str, ...]:
        return tuple(token.size for token in self.tokens)


def frames_of(passages: Sequence[Passage]) -> list[Frame]:
    """Those passages that hold a number."""
    tokens = [tuple(_tokens(index, passage)) for index, passage in enumerate(passages)]
    words = [_blanked(passage.text, own) for passage, own in zip(passages, tokens, strict=True)]
    beside = dict(_neighbours(words)) | dict(_row_mates(passages, tokens))
    return [
        Frame(passage, words[index], tokens[index], beside[index])
        for index, passage in enumerate(passages)
        if tokens[index]
    ]


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _tokens(index: int, passage: Passage) -> Iterator[Token]:
    if passage.under == SOURCES or not passage.counted:
        for number in numbers_of(passage):
            yield Token(index, passage, number, size_of(passage, number))


def _blanked(text: str, tokens: Sequence[Token]) -> str:
    for token in reversed(tokens):
        if token.number.is_figure:
            text = f"{text[: token.number.start]}\0{text[token.number.end :]}"
    return folded(text)


def _neighbours(words: Sequence[str]) -> Iterator[tuple[int, tuple[str, ...]]]:
    """A number that stands alone may have its caption on either side. A line has it above."""
    runs = [(text, len(list(alike))) for text, alike in groupby(words)]
    texts, index = ["", *(text for text, _ in runs), ""], 0
    for position, (text, length) in enumerate(runs):
        after = "" if any(map(str.isalpha, text)) else texts[position + 2]
        yield from ((n, (texts[position], after)) for n in range(index, index + length))
        index += length


def _row_mates(
    passages: Sequence[Passage], tokens: Sequence[Sequence[Token]]
) -> Iterator[tuple[int, tuple[str, ...]]]:
    cells = (index for index, one in enumerate(passages) if one.row or one.column)
    for _, row in groupby(cells, lambda index: _row_of(passages[index])):
        sizes = {index: ",".join(token.size for token in tokens[index]) for index in row}
        first = list(sizes)[:8]
        yield from ((n, tuple(sizes[other] for other in first if other != n)) for n in sizes)


def _row_of(passage: Passage) -> object:
    return (passage.at.get("sheet"), passage.at["row"]) if "row" in passage.at else passage.place

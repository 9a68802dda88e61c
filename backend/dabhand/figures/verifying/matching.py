"""Which number of the handed-over file stood where each number now stands.

A place is known by its words and never by its position, so that things can be moved. Passages
whose words are unchanged are paired first. What is left has been reworded.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence

from dabhand.figures.verifying.rewording import follow
from dabhand.figures.verifying.tokens import Frame, Token, folded

_Key = Callable[[Frame], Hashable]


def _place(*, under: bool = True, row: int | None = None, column: bool = True) -> _Key:
    def key(frame: Frame) -> Hashable:
        one = frame.passage
        labels = [one.under * under, one.column * column, *one.row[:row]]
        return frame.words, len(frame.tokens), *map(folded, labels)

    return key


# Each forgives one more edit: a heading reworded, a column added, a column renamed.
_PLACES = (_place(), _place(under=False), _place(under=False, row=1), _place(column=False))
_TIES: tuple[_Key, ...] = (
    lambda frame: (frame.sizes, frame.beside),
    lambda frame: frame.beside,
    lambda frame: frame.sizes,
    lambda frame: None,
)


def match(
    before: Sequence[Frame], after: Sequence[Frame], figures: Container[Token]
) -> dict[Token, Token]:
    """For a token of `after`, that of `before` in its place. `figures` are among `before`'s."""
    pairs: dict[Frame, Frame] = {}
    old, new = list(before), list(after)
    for place in _PLACES:
        for tie in _TIES:
            pairs |= _paired(old, new, place, tie)
            taken = set(pairs.values())
            old, new = [f for f in old if f not in taken], [f for f in new if f not in pairs]
    # A passage that was copied whole still says what it said.
    whole = {(_PLACES[1](frame), frame.sizes): frame for frame in before if _has_words(frame)}
    pairs |= {f: whole[key] for f in new if (key := (_PLACES[1](f), f.sizes)) in whole}
    found = {
        now: was
        for frame, earlier in pairs.items()
        for now, was in zip(frame.tokens, earlier.tokens, strict=True)
    }
    left = [token for frame in old for token in frame.tokens if token in figures]
    return found | follow(left, [token for f in new if f not in pairs for token in f.tokens])


def _paired(
    old: Iterable[Frame], new: Iterable[Frame], place: _Key, tie: _Key
) -> Iterator[tuple[Frame, Frame]]:
    waiting: dict[Hashable, deque[Frame]] = defaultdict(deque)
    for frame in old:
        waiting[place(frame), tie(frame)].append(frame)
    for frame in new:
        if alike := waiting.get((place(frame), tie(frame))):
            yield frame, alike.popleft()


def _has_words(frame: Frame) -> bool:
    return bool(frame.passage.row) or any(map(str.isalpha, frame.words))

"""What has become of each number of a handed-over file."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from dabhand.figures.handing.checked import Checked, Traced, Untraced
from dabhand.figures.handing.spots import digits_of, placed
from dabhand.figures.handing.verdicts import Verdict
from dabhand.figures.verifying.matching import match
from dabhand.figures.verifying.regrouping import regrouped
from dabhand.figures.verifying.tokens import Frame, Token, frames_of
from dabhand_kit.handing.survey import Passage


@dataclass(frozen=True)
class Comparison:
    verdicts: list[tuple[Token, Verdict]]
    """On each figure that the file now holds, in order."""
    missing: list[Traced]
    """Those that were taken out, which is no fault."""
    written: dict[Token, str]
    """What was filled in for each figure, which may be less than its token: "45" of "-$45k"."""

    @property
    def distance(self) -> int:
        untraced = sum(isinstance(verdict, Untraced) for _, verdict in self.verdicts)
        return untraced + len(self.missing)


def compare(handed: Sequence[Passage], checked: Checked, passages: Sequence[Passage]) -> Comparison:
    """`checked` is what was found of `handed` when it was handed over."""
    before = frames_of(handed)
    after = frames_of(regrouped(passages, before))
    earlier = _verdicts_on(before, checked)
    figures = {t for frame in before for t in frame.tokens if t.number.is_figure or t in earlier}
    pairs = match(before, after, figures)
    # Our list of sources breaks into other lines in another format, so only its sizes are sure.
    cited = {size for frame in before if frame.passage.counted for size in frame.sizes}
    verdicts = [
        (now, verdict)
        for frame in after
        for now in frame.tokens
        if now in pairs or not (now.passage.counted and now.size in cited)
        if (verdict := _verdict(now, pairs.get(now), earlier))
    ]
    verdicts = _with_swaps(verdicts, pairs)
    kept = set(pairs.values())
    missing = [one for was, one in earlier.items() if was not in kept and isinstance(one, Traced)]
    written = {now: earlier[was].text for now, was in pairs.items() if was in earlier}
    return Comparison(verdicts, missing, written)


def unknown(passages: Sequence[Passage]) -> Iterator[Untraced]:
    """The figures of a file that was not handed over."""
    for frame in frames_of([passage for passage in passages if not passage.counted]):
        yield from (
            Untraced(**_where(t), why="unknown") for t in frame.tokens if t.number.is_figure
        )


def _verdict(now: Token, was: Token | None, earlier: dict[Token, Verdict]) -> Verdict | None:
    if was is None:
        reason = "It was not there when the file was handed over."
        return Untraced(**_where(now), why="added", reason=reason) if now.number.is_figure else None
    verdict = earlier.get(was)
    where = _where(now)
    if now.size == was.size:
        if not verdict or now.passage.saved in ("", was.passage.saved):
            return verdict and verdict.model_copy(update=where)
        where |= {"text": now.passage.saved, "context": now.passage.saved}
    return Untraced(
        **where,
        why="changed",
        reason=f"It was {was.number.text} when the file was handed over.",
        was=verdict if isinstance(verdict, Traced) else None,
    )


def _with_swaps(
    verdicts: list[tuple[Token, Verdict]], pairs: dict[Token, Token]
) -> list[tuple[Token, Verdict]]:
    changes = {(was.size, now.size): now for now, was in pairs.items() if was.size != now.size}

    def told(now: Token, verdict: Verdict) -> Verdict:
        if now not in pairs or not (other := changes.get((now.size, pairs[now].size))):
            return verdict
        reason = f"It has changed places with {other.number.text} ({other.passage.place})."
        return verdict.model_copy(update={"reason": reason})

    return [(now, told(now, verdict)) for now, verdict in verdicts]


def _verdicts_on(frames: Sequence[Frame], checked: Checked) -> dict[Token, Verdict]:
    """Each is found by its place and digits. A number that looks like a figure has first claim."""
    waiting: dict[tuple[str, str], deque[Verdict]] = defaultdict(deque)
    recorded: list[Verdict] = [*checked.traced, *checked.untraced]
    for verdict in sorted(recorded, key=lambda one: one.order):
        waiting[verdict.place, digits_of(verdict.text)].append(verdict)
    tokens = (token for frame in frames if not frame.passage.counted for token in frame.tokens)
    return {
        token: alike.popleft()
        for token in sorted(tokens, key=lambda token: not token.number.is_figure)
        if (alike := waiting.get((token.passage.place, digits_of(token.number.text))))
    }


def _where(token: Token) -> dict[str, Any]:
    return placed(token.passage, token.passage.text, token.number.start, token.number.text)

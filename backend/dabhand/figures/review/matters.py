"""Sorting what a run sent to review into matters, each with the documents that it is about."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from dabhand.conversations.files import File
from dabhand.figures.ledger.figure import digest_of
from dabhand.figures.review.decision import AS_READ
from dabhand.figures.review.pile import Paper, Pile
from dabhand.runs.schemas import Flag


@dataclass(frozen=True)
class Matter:
    """Files that share a reason are one matter. One with no papers is a gap."""

    flags: Sequence[Flag]
    papers: Sequence[Paper]
    pile: Pile
    """It has no fields if `extract` never read these files."""

    @cached_property
    def reason(self) -> str:
        return " ".join(dict.fromkeys(flag.reason for flag in self.flags))

    @cached_property
    def id(self) -> str:
        return digest_of(self.reason)[:12]

    @property
    def name(self) -> str:
        return self.papers[0].subject.name if self.papers else self.flags[0].file

    @property
    def check(self) -> str:
        """What a person may accept, if anything."""
        if named := next((flag.hints.check for flag in self.flags if flag.hints.check), ""):
            return named
        is_doubted = [paper.reason == self.reason for paper in self.papers]
        is_whole = not any(self.lacking(paper) for paper in self.papers)
        return AS_READ if self.pile.fields and is_doubted == [True] and is_whole else ""

    def in_question(self, paper: Paper) -> set[str]:
        return (self._named or self._differing) | self.lacking(paper)

    def lacking(self, paper: Paper) -> set[str]:
        """The values that it must have before the work can go on."""
        needed = self._named | {field.name for field in self.pile.fields if field.required}
        return needed - {*paper.values, *paper.lists}

    @cached_property
    def _named(self) -> set[str]:
        named = {name for flag in self.flags for name in flag.hints.fields}
        return named & {field.name for field in self.pile.fields}

    @cached_property
    def _differing(self) -> set[str]:
        seen = {(name, one.value) for paper in self.papers for name, one in paper.values.items()}
        return {name for name, times in Counter(name for name, _ in seen).items() if times > 1}


def matters_of(flags: Sequence[Flag], piles: Sequence[Pile], files: Sequence[File]) -> list[Matter]:
    read: dict[str, tuple[Pile, list[Paper]]] = {
        file.path: (Pile(), [Paper.unread(file)]) for file in files
    }
    for pile in reversed(piles):
        by_file = defaultdict(list)
        for paper in pile.papers:
            by_file[paper.subject.file].append(paper)
        read |= {path: (pile, papers) for path, papers in by_file.items()}

    by_reason = defaultdict(list)
    for flag in flags:
        by_reason[flag.reason].append(flag)
    matters: dict[object, Matter] = {}
    for reason, shared in by_reason.items():
        found = [(flag, *read[flag.file]) for flag in shared if flag.file in read]
        meant = {p.subject: p for flag, _, papers in found for p in _meant(flag, papers)}
        pile = found[0][1] if found else next(iter(piles), Pile())
        # Files that disagree about two things still call for one choice.
        key = frozenset(meant) if len(meant) > 1 else reason
        earlier = matters[key].flags if key in matters else ()
        matters[key] = Matter([*earlier, *shared], list(meant.values()), pile)
    return list(matters.values())


def _meant(flag: Flag, papers: Sequence[Paper]) -> Iterator[Paper]:
    """Of a file's several records, those that the flag is about."""
    yield from (
        [one for one in papers if flag.hints.part and one.subject.part == flag.hints.part]
        or [one for one in papers if one.reason == flag.reason]
        or [one for one in papers if f"({one.subject.part})" in flag.reason]
        or papers
    )

"""Tracing the figures of a chat's answer, as those of a file are traced."""

import asyncio
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from dabhand.conversations.files import ConversationFiles
from dabhand.figures.handing.answers import fill
from dabhand.figures.handing.background import Background, Backgrounds
from dabhand.figures.handing.checked import Traced, Untraced
from dabhand.figures.handing.finishing import names_of
from dabhand.figures.handing.givens import Givens
from dabhand.figures.handing.namings import Namings
from dabhand.figures.handing.tracing import Mark, marks_in, with_givens
from dabhand.figures.handing.verdicts import Verdict, Verdicts, parted
from dabhand.figures.ledger.figure import Figure
from dabhand.figures.ledger.service import Ledger
from dabhand.runs.context import RunContext
from dabhand_kit.handing.survey import Passage
from dabhand_kit.references import REFERENCE

_CODE_OR_LINK = re.compile(r"(?s:```.*?(?:```|\Z))|`[^`\n]*`|!?\[[^\[\]\n]*\]\([^()\n]*\)")
_OUR_LINK = re.compile(r"(?:(?<=[(<])|(?<=\]: ))\s*(?:figure|untraced):", re.IGNORECASE)
_LINE, _CELL = re.compile(r"[^\n]+"), re.compile(r"[^|]+")


@dataclass(frozen=True)
class CheckedAnswer:
    text: str
    marked: str
    """The same Markdown, with a link round each number."""
    verdicts: Sequence[Verdict]

    @property
    def untraced(self) -> list[Untraced]:
        return [one for one in self.verdicts if isinstance(one, Untraced)]

    def show(self, run: RunContext, passage: str) -> None:
        listed = {k: [one.model_dump() for one in v] for k, v in parted(self.verdicts).items()}
        run.show("figures", passage, {"passage": passage, "marked": self.marked, **listed})


class AnswerChecks:
    def __init__(
        self, files: ConversationFiles, ledger: Ledger, backgrounds: Backgrounds, namings: Namings
    ) -> None:
        self._files = files
        self._ledger = ledger
        self._backgrounds = backgrounds
        self._namings = namings

    async def say(self, run: RunContext, markdown: str) -> str:
        """Put an answer that cannot be mended in the reply, and give it filled in."""
        figures = await self._ledger.all(run)
        if text := fill(markdown, figures):
            passage = run.say(text)
            if figures and (checked := await self.check(run, markdown)):
                checked.show(run, passage)
        return text

    async def check(self, run: RunContext, markdown: str) -> CheckedAnswer | None:
        """None for an answer that is made from no source data, or has no figures."""
        if not re.search(r"\d", markdown):
            return None
        figures = await self._ledger.all(run)
        files = await self._files.all(run.caller, run.conversation)
        if not (figures or files):
            return None
        background = await self._backgrounds.of(run)
        starts, passages = _passages(markdown, figures)
        texts = {found[0]: fill(found[0], figures) for found in REFERENCE.finditer(markdown)}
        marks = [
            mark
            for mark in marks_in(passages, texts, figures, names_of(files, figures))
            if not _is_quoted(mark, markdown, starts[mark.index], background)
        ]
        namings = await self._namings.of(run, background) if any(m.is_bare for m in marks) else []
        marks = await with_givens(run, self._ledger, marks, Givens(background.said, namings))
        judge = Verdicts(figures, background, is_answer=True)
        judged = await asyncio.to_thread(lambda: [(m, one) for m in marks if (one := judge.on(m))])
        verdicts = [verdict for _, verdict in judged]
        if not judge.are_from_data(verdicts, (file for file in files if file.origin != "made")):
            return None
        return CheckedAnswer(
            fill(markdown, figures), _marked(markdown, starts, judged, figures), verdicts
        )


def _passages(markdown: str, figures: Mapping[str, Figure]) -> tuple[list[int], list[Passage]]:
    """Each line or cell, and where it starts. Code, links and unknown references are blanked."""

    def blank(found: re.Match[str]) -> str:
        return re.sub(r"[^\n]", " ", found[0])

    text = _CODE_OR_LINK.sub(blank, markdown)
    text = REFERENCE.sub(lambda found: found[0] if found["id"] in figures else blank(found), text)
    found = list(_lines_and_cells(text))
    return [start for start, _ in found], [passage for _, passage in found]


def _lines_and_cells(text: str) -> Iterator[tuple[int, Passage]]:
    headings: list[str] = []
    for line in _LINE.finditer(text):
        if not line[0].lstrip().startswith("|"):
            headings = []
            yield line.start(), Passage(line[0], "the answer")
            continue
        cells = list(_CELL.finditer(text, *line.span()))
        for position, cell in enumerate(cells):
            column = "".join(headings[position : position + 1])
            yield cell.start(), Passage(cell[0], "the answer", column=column)
        headings = headings or [cell[0].strip(" *") for cell in cells]


def _is_quoted(mark: Mark, markdown: str, start: int, background: Background) -> bool:
    """A number from a passage that is cited beside it, or from the reason for a review."""
    if not mark.is_bare:
        return False
    is_cited = "](cite:" in markdown[start:].partition("\n")[0]
    number = mark.spot.text
    return (is_cited and background.was_read(number)) or background.is_in_review(number)


def _marked(
    markdown: str,
    starts: Sequence[int],
    judged: Sequence[tuple[Mark, Verdict]],
    figures: Mapping[str, Figure],
) -> str:
    # Only we may make such a link, or a model could dress any number as a figure.
    def plain(text: str) -> str:
        return _OUR_LINK.sub("#", fill(text, figures))

    parts, position, untraced = [], 0, 0
    for mark, verdict in judged:
        start, number = starts[mark.index], mark.spot.number
        target = (
            f"figure:{verdict.figure}" if isinstance(verdict, Traced) else f"untraced:{untraced}"
        )
        untraced += isinstance(verdict, Untraced)
        parts += [plain(markdown[position : start + number.start]), f"[{verdict.text}]({target})"]
        position = start + number.end
    return "".join([*parts, plain(markdown[position:])])

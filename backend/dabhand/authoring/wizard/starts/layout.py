"""A procedure's title and sections, whether or not its headings are marked as such."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from dabhand.authoring.wizard.starts.passages import Passage
from dabhand.text import folded

_PURPOSE = re.compile(
    r"(?:purpose|objectives?|aims?|goals?|overview|introduction|summary|why|zweck|ziel|objet"
    r"|objectif|but|objetivo|proposito|scopo|doel)\b"
)
_STEPS = re.compile(
    r"\b(?:procedures?|steps|process|instructions|method|how to|what to do|checklist|ablauf"
    r"|vorgehen(?:sweise)?|schritte|etapes|procedimiento|pasos|procedura|werkwijze)\b"
)
_ASIDE = re.compile(
    r"(?:scope|responsibilit|roles|definitions|glossary|references|related|revision|version"
    r"|history|contacts?\b|approvals?$|appendix|notes?$|(?:table of )?contents|equipment|materials"
    r"|you will need|before you (?:start|begin)|prerequisites|rules|exceptions|tips|records$)"
)
_CODE = re.compile(r"^[A-Z]{2,5}[- ]?(?:[A-Z]{2,5}-)?\d{1,5}\b[ :\-–—]*")
_PARTICULAR = re.compile(r": |\d{4}|^(?:version|revision|rev|issue|v)\b", re.IGNORECASE)
_MOST_WORDS_IN_A_HEADING, _TOP_LINES = 4, 4
_LONGEST_TITLE = 100


@dataclass
class Section:
    heading: Passage | None = None
    passages: list[Passage] = field(default_factory=list)

    @property
    def is_purpose(self) -> bool:
        return bool(_PURPOSE.match(self._words))

    @property
    def is_steps(self) -> bool:
        return bool(_STEPS.search(self._words))

    @property
    def _words(self) -> str:
        return _words(self.heading) if self.heading else ""

    @property
    def is_aside(self) -> bool:
        return self.is_purpose or bool(_ASIDE.match(self._words))


def _words(passage: Passage) -> str:
    return folded(passage.text).strip("0123456789.: ")


def title_among(passages: Sequence[Passage]) -> Passage | None:
    """A department's name, a version and a date may stand round it."""
    top = takewhile(lambda one: not (one.is_listed or _is_usual(one, 1)), passages[:_TOP_LINES])
    brief = [one for one in top if len(one.text) <= _LONGEST_TITLE and one.text[-1] not in ".:"]
    headings = [one for one in brief if one.kind == "heading"]
    if headings:
        return headings[0]
    plain = [
        one
        for one in brief
        if one.kind != "row" and not _PARTICULAR.search(_CODE.sub("", one.text))
    ]
    return max(plain, key=lambda one: len(one.text.split()), default=None)


def _is_usual(one: Passage, most_words: int) -> bool:
    """As "Purpose" and "3 Scope" are."""
    section = Section(one)
    return len(_words(one).split()) <= most_words and (section.is_aside or section.is_steps)


def _is_heading(one: Passage) -> bool:
    """Many are only set in bold or capitals, or numbered like a step."""
    if one.kind in ("heading", "row"):
        return one.kind == "heading"
    if one.text.endswith(".") or ": " in one.text:
        return False
    is_in_capitals = one.text.isupper() and len(one.text.split()) <= _MOST_WORDS_IN_A_HEADING
    return is_in_capitals or _is_usual(one, 1 if one.is_listed else _MOST_WORDS_IN_A_HEADING)


def sections_of(passages: Sequence[Passage]) -> list[Section]:
    sections = [Section()]
    # In a bare list, "3. Approval" is a step.
    lists_head = any(
        one.is_listed and _is_heading(one) and not after.is_listed
        for one, after in pairwise(passages)
    )
    for one in passages:
        label, _, rest = one.text.partition(": ")
        if _is_heading(one) and (lists_head or not one.is_listed):
            sections.append(Section(Passage("heading", one.text.rstrip(":"))))
        elif one.kind == "prose" and rest and _PURPOSE.fullmatch(folded(label)):
            sections += [Section(Passage("heading", label), [Passage("prose", rest)]), Section()]
        else:
            sections[-1].passages.append(one)
    return sections


def title_in(passage: Passage) -> str:
    """Less a document's code, such as SOP-014."""
    title = _CODE.sub("", passage.text)
    return title.capitalize() if title.isupper() else title

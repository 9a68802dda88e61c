"""A procedure's title and sections, whether or not its headings are marked as such."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from dabhand.authoring.wizard.starts.passages import Passage
from dabhand.text import folded

_PURPOSE = re.compile(
    r"(?:purpose|objectives?|aims?|goals?|overview|introduction|summary|why|zweck|ziel|objet"
    r"|objectif|but|objetivo|proposito|scopo|doel)\b"
)
_STEPS = re.compile(
    r"\b(?:procedures?|steps|process|instructions|method|how to|what to do|checklist|ablauf"
    r"|vorgehen(?:sweise)?|durchfuhrung|schritte"
    r"|etapes|procedimiento|pasos|procedura|werkwijze)\b"
)
_ASIDE = re.compile(
    r"(?:scope|responsibilit|roles|definitions|glossary|references|related|revision|version"
    r"|history|contacts?\b|approvals?$|appendix|notes?$|(?:table of )?contents|equipment|materials"
    r"|you will need|before you (?:start|begin)|prerequisites|rules|exceptions|tips|records$"
    r"|geltungsbereich|domaine d|alcance)"
)
_KIND_OF_PAPER = re.compile(
    r"^(?:standard operating procedure(?: \(SOP\))?|SOP|work instruction|policy (?:and|&) procedure"
    r"|(?:(?:document |procedure )?title|procedure(?: name)?)(?=:))(?:$|: | [-–—] )",
    re.IGNORECASE,
)
_CODE = re.compile(r"^[A-Z]{2,5}[- ]?(?:[A-Z]{2,5}-)?\d{1,5}\b[ :\-–—]*")
_PARTICULAR = re.compile(r": |\d{4}|^(?:version|revision|rev|issue|v)\b", re.IGNORECASE)
_MOST_WORDS_IN_A_HEADING, _TOP_LINES = 6, 6
_LONGEST_TITLE = 100


@dataclass
class Section:
    heading: Passage | None = None
    passages: list[Passage] = field(default_factory=list)

    @property
    def is_purpose(self) -> bool:
        return bool(_PURPOSE.match(self._words))

    @property
    def is_one_step(self) -> bool:
        """As "Step 2: Check the budget" is."""
        return bool(self.heading and self.heading.number[:1].isalpha())

    @property
    def depth(self) -> int:
        return self.heading.depth if self.heading else 0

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
    top = takewhile(lambda one: not _begins_the_text(one, passages), passages[:_TOP_LINES])
    brief = [
        one for one in top if 0 < len(title_in(one)) <= _LONGEST_TITLE and one.text[-1] not in ".:"
    ]
    named = [one for one in brief if _KIND_OF_PAPER.match(one.text)]
    if marked := named or [one for one in brief if one.kind == "heading"]:
        return marked[0]
    plain = [
        one
        for one in brief
        if one.kind != "row" and not _PARTICULAR.search(_CODE.sub("", one.text))
    ]
    return max(plain, key=lambda one: len(one.text.split()), default=None)


def _begins_the_text(one: Passage, passages: Sequence[Passage]) -> bool:
    is_past_the_title = one.text.endswith(".") or Section(one).is_purpose
    return one.is_listed or _is_usual(one, 1) or (is_past_the_title and one is not passages[0])


def _is_usual(one: Passage, most_words: int) -> bool:
    """As "Purpose" and "3 Scope" are."""
    section = Section(one)
    return len(_words(one).split()) <= most_words and (section.is_aside or section.is_steps)


def _is_heading(one: Passage, after: Passage) -> bool:
    """Many are only set in bold or capitals, or numbered like a step."""
    if one.kind in ("heading", "row"):
        return one.kind == "heading"
    if one.text.endswith(".") or ": " in one.text:
        return False
    if len(one.text.split()) > _MOST_WORDS_IN_A_HEADING:
        return False
    if one.is_listed:
        return one.text.isupper() or _is_usual(one, 1)
    leads_in = one.text[-1] != ":" and (after.is_listed or after.text.endswith("."))
    return one.text.isupper() or leads_in or _is_usual(one, 4)


def sections_of(passages: Sequence[Passage]) -> list[Section]:
    sections = [Section()]
    # In a bare list, "3. Approval" is a step.
    lists_head = any(
        one.is_listed and _is_heading(one, after) and not after.is_listed
        for one, after in pairwise(passages)
    )
    for one, after in pairwise([*passages, Passage("prose", "")]):
        label, _, rest = one.text.partition(": ")
        if _is_heading(one, after) and (lists_head or not one.is_listed):
            sections.append(Section(replace(one, kind="heading", text=one.text.rstrip(":"))))
        elif not one.is_listed and rest and _PURPOSE.fullmatch(folded(label)):
            sections += [Section(Passage("heading", label), [Passage("prose", rest)]), Section()]
        else:
            sections[-1].passages.append(one)
    return sections


def title_in(passage: Passage) -> str:
    """Less "Work instruction:", and a document's code, such as SOP-014."""
    title = _CODE.sub("", _KIND_OF_PAPER.sub("", passage.text))
    return title.capitalize() if title.isupper() else title

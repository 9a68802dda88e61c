"""A first draft from a written procedure, by its headings and lists. The rest becomes notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from dabhand.authoring.wizard.blueprint import Blueprint
from dabhand.authoring.wizard.starts.passages import Passage
from dabhand.text import folded
from dabhand.wording import shortened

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
_MOST_WORDS_IN_A_HEADING, _LONGEST_TITLE = 4, 100


@dataclass
class _Section:
    heading: Passage | None = None
    passages: list[Passage] = field(default_factory=list)

    def says(self, pattern: re.Pattern[str]) -> bool:
        return bool(self.heading and _says(self.heading, pattern))

    @property
    def is_aside(self) -> bool:
        return self.says(_ASIDE) or self.says(_PURPOSE)


def from_procedure(passages: Sequence[Passage], fallback_title: str) -> Blueprint:
    title, sections = fallback_title, _sections(passages)
    if passages and _is_a_title(first := passages[0]):
        title, sections = first.text, _sections(passages[1:])
    purpose = _take_purpose(sections)
    steps = _take_steps(sections)
    notes = [
        one.markdown for s in sections if s.passages for one in (s.heading, *s.passages) if one
    ]
    return Blueprint(
        title=title,
        purpose=shortened(purpose, 600) or f"Follows the procedure “{title}”.",
        should_start=[title],
        steps=steps,
        notes=re.sub(r"(?m)^(- .*\n)\n(?=- )", r"\1", "\n\n".join(notes)),
    )


def _says(passage: Passage, pattern: re.Pattern[str]) -> bool:
    find = pattern.search if pattern is _STEPS else pattern.match
    return bool(find(folded(passage.text).strip(": ")))


def _is_a_title(first: Passage) -> bool:
    is_a_section = len(first.text.split()) == 1 and _is_heading(Passage("prose", first.text))
    is_brief = len(first.text) <= _LONGEST_TITLE and not first.text.endswith((".", ":"))
    return first.kind in ("heading", "prose") and is_brief and not is_a_section


def _is_heading(one: Passage) -> bool:
    """Many are only set in bold or capitals, or numbered like a step."""
    if one.kind in ("heading", "row", "bullet"):
        return one.kind == "heading"
    words = one.text.split()
    if len(words) > _MOST_WORDS_IN_A_HEADING or one.text.endswith(".") or ": " in one.text:
        return False
    is_usual = any(_says(one, pattern) for pattern in (_PURPOSE, _STEPS, _ASIDE))
    return one.text.isupper() or (is_usual and (one.kind == "prose" or len(words) == 1))


def _sections(passages: Sequence[Passage]) -> list[_Section]:
    sections = [_Section()]
    for one in passages:
        label, _, rest = one.text.partition(": ")
        if _is_heading(one):
            sections.append(_Section(Passage("heading", one.text.rstrip(":"), one.level)))
        elif one.kind == "prose" and rest and _PURPOSE.fullmatch(folded(label)):
            sections += [_Section(Passage("heading", label), [Passage("prose", rest)]), _Section()]
        else:
            sections[-1].passages.append(one)
    return sections


def _take_purpose(sections: list[_Section]) -> str:
    stated = [one for section in sections if section.says(_PURPOSE) for one in section.passages]
    before_lists = takewhile(lambda one: not one.is_listed, sections[0].passages)
    opening = [one for one in before_lists if one.kind == "prose" and one.text[-1] in ".。"]
    if not (found := next(iter(stated or opening), None)):
        return ""
    if len(found.text) <= 600:
        for section in sections:
            section.passages = [one for one in section.passages if one is not found]
    return found.text


def _take_steps(sections: list[_Section]) -> list[str]:
    """From its part on the procedure, or else its numbered lists, any lists, or all of it."""
    main = [section for section in sections if not section.is_aside]
    first = next((n for n, section in enumerate(main) if section.says(_STEPS)), 0)
    main = main[first:] if any(section.passages for section in main[first:]) else main
    numbered = [s for s in main if any(one.kind == "numbered" for one in s.passages)]
    listed = [s for s in main if any(one.is_listed for one in s.passages)]
    headed = [s for s in main if s.heading and s.passages]
    if len(headed) > max(2 * len(listed), 1):  # Each heading is a step.
        return [_take_whole(section) for section in headed]
    return [step for section in numbered or listed or main for step in _take_items(section)]


def _take_whole(section: _Section) -> str:
    heading = section.heading.text if section.heading and not section.says(_STEPS) else ""
    text, section.passages = "\n".join(one.markdown for one in section.passages), []
    return f"{heading}: {text}" if heading else text


def _take_items(section: _Section) -> list[str]:
    """What stands between two items goes with the first. What stands round the list stays."""
    passages, kinds = section.passages, {one.kind for one in section.passages}
    kind = next((one for one in ("numbered", "bullet") if one in kinds), "prose")
    if not (starts := [n for n, one in enumerate(passages) if one.kind == kind]):
        return []
    end = starts[-1] + 1
    while end < len(passages) and passages[end].is_listed:
        end += 1
    steps = [
        "\n".join([passages[start].text, *(one.markdown for one in passages[start + 1 : stop])])
        for start, stop in zip(starts, [*starts[1:], end], strict=True)
    ]
    section.passages = [*passages[: starts[0]], *passages[end:]]
    if section.heading and not section.says(_STEPS):
        steps[0] = f"{section.heading.text}: {steps[0]}"
    return steps

"""A first draft from a written procedure, by its headings and lists. The rest becomes notes."""

import re
from collections.abc import Sequence
from itertools import takewhile

from dabhand.authoring.wizard.blueprint import Blueprint
from dabhand.authoring.wizard.starts.layout import Section, sections_of, title_among, title_in
from dabhand.authoring.wizard.starts.passages import Passage
from dabhand.authoring.wizard.starts.sentences import sentences_in
from dabhand.wording import capital, shortened

_LONGEST_PURPOSE = 600


def from_procedure(passages: Sequence[Passage], fallback_title: str) -> Blueprint:
    top = title_among(passages)
    title = (top and title_in(top)) or fallback_title
    sections = sections_of([one for one in passages if one is not top and title_in(one)])
    purpose = _take_purpose(sections)
    steps = _take_steps(sections)
    notes = [one.written for s in sections if s.passages for one in (s.heading, *s.passages) if one]
    return Blueprint(
        title=title,
        purpose=shortened(purpose, _LONGEST_PURPOSE) or f"Follows the procedure “{title}”.",
        should_start=[capital(re.sub(r"(?i)^how to ", "", title))],
        steps=steps,
        notes=re.sub(r"(?m)^(- .*\n)\n(?=- )", r"\1", "\n\n".join(notes)),
    )


def _take_purpose(sections: list[Section]) -> str:
    stated = [one for section in sections if section.is_purpose for one in section.passages]
    before_lists = takewhile(lambda one: not one.is_listed, sections[0].passages)
    opening = [one for one in before_lists if one.kind == "prose" and one.text[-1] in ".。"]
    if not (found := next(iter(stated or opening), None)):
        return ""
    is_only_prose = len(sections) == 1 and not any(one.is_listed for one in sections[0].passages)
    if is_only_prose:
        return sentences_in(found.text)[0]
    if len(found.text) <= _LONGEST_PURPOSE:
        for section in sections:
            section.passages = [one for one in section.passages if one is not found]
    return found.text


def _take_steps(sections: list[Section]) -> list[str]:
    """From its part on the procedure, or else its numbered lists, any lists, or all of it."""
    if single := [section for section in sections if section.is_one_step]:
        return [*map(_take_whole, single)]
    main = _on_the_procedure([section for section in sections if not section.is_aside])
    numbered = [s for s in main if any(one.kind == "numbered" for one in s.passages)]
    listed = [s for s in main if any(one.is_listed for one in s.passages)]
    headed = [s for s in main if s.heading and s.passages]
    if len(headed) > max(2 * len(listed), 1):  # Each heading is a step.
        return [_take_whole(section) for section in headed]
    return [step for section in numbered or listed or main for step in _take_items(section)]


def _on_the_procedure(sections: list[Section]) -> list[Section]:
    first = next((n for n, section in enumerate(sections) if section.is_steps), None)
    if first is None or not any(section.passages for section in sections[first:]):
        return sections
    head, *later = sections[first:]
    if head.depth and any(one.is_listed for one in head.passages):
        parts = takewhile(lambda one: one.depth > head.depth or one.is_steps, later)
        return [head, *parts]
    return [head, *later]


def _take_whole(section: Section) -> str:
    is_named = section.is_one_step or not section.is_steps
    heading = section.heading.text if section.heading and is_named else ""
    text, section.passages = "\n".join(one.written for one in section.passages), []
    return ": ".join(filter(None, [heading, text]))


def _take_items(section: Section) -> list[str]:
    """What stands between two items goes with the first. What stands round the list stays."""
    passages, kinds = section.passages, {one.kind for one in section.passages}
    kind = next((one for one in ("numbered", "bullet") if one in kinds), "prose")
    if not (items := {n: one.depth for n, one in enumerate(passages) if one.kind == kind}):
        return []
    outermost = min(items.values())
    starts = [n for n, depth in items.items() if depth == outermost]
    end = starts[-1] + 1
    while end < len(passages) and passages[end].is_listed:
        end += 1
    steps = [
        "\n".join([passages[start].text, *(one.written for one in passages[start + 1 : stop])])
        for start, stop in zip(starts, [*starts[1:], end], strict=True)
    ]
    section.passages = [*passages[: starts[0]], *passages[end:]]
    if kind == "prose":
        steps = [sentence for step in steps for sentence in sentences_in(step)]
    if section.heading and not section.is_steps:
        steps[0] = f"{section.heading.text}: {steps[0]}"
    return steps

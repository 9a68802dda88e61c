"""A SKILL.md's instructions, as the wizard's parts and back again, with no word lost."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import indent

_STEPS, _NOTES = "Steps", "Notes"
_HEADING = re.compile(r"^## (.*)$", re.MULTILINE)
_NUMBER = re.compile(r"\d{1,4}[.)] +")


@dataclass(frozen=True)
class Outline:
    steps: Sequence[str] = ()
    notes: str = ""
    sections: Mapping[str, str] = field(default_factory=dict)
    """Those that the wizard writes from other answers, by heading."""

    @classmethod
    def read(cls, body: str, headings: Collection[str]) -> "Outline":
        """All that is neither a step nor under one of those headings is a note."""
        opening, *rest = _HEADING.split(body)
        parts = [(head.strip(), text) for head, text in zip(rest[::2], rest[1::2], strict=True)]
        steps: list[str] = []
        if all(heading != _STEPS for heading, _ in parts):
            steps, opening = _first_list(opening)
        notes, sections, awaited = [opening], {}, {*headings, _STEPS, _NOTES}
        for heading, text in parts:
            if heading not in awaited:
                notes.append(f"## {heading}{text}")
            elif heading == _STEPS:
                steps, left = _first_list(text)
                notes.append(left.lstrip())
            elif heading == _NOTES:
                notes.append(text)
                awaited = awaited & {*headings}  # A note may have a "Steps" of its own.
            else:
                sections[heading] = text.strip()
            awaited.discard(heading)
        return cls(steps, "".join(notes).strip(), sections)

    def written(self, before_steps: Collection[str]) -> str:
        early = {head: text for head, text in self.sections.items() if head in before_steps}
        parts = early | {_STEPS: numbered(self.steps)} | dict(self.sections) | {_NOTES: self.notes}
        return "\n\n".join(f"## {heading}\n\n{text}" for heading, text in parts.items() if text)


def numbered(steps: Sequence[str]) -> str:
    """A step's further lines are indented, so that none is taken for a step or a heading."""
    marked = ((f"{number}. ", step) for number, step in enumerate(steps, 1))
    return "\n".join(mark + indent(step, " " * len(mark))[len(mark) :] for mark, step in marked)


def _first_list(text: str) -> tuple[list[str], str]:
    """Its first numbered list, and the rest of it."""
    steps: list[list[str]] = []
    rest: list[str] = []
    lines, width, is_fenced = iter(text.split("\n")), 0, False
    for line in lines:
        if not is_fenced and (mark := _NUMBER.match(line)):
            width = mark.end()
            steps.append([line[width:]])
        elif not steps:
            is_fenced ^= line.startswith("```")
            rest.append(line)
        elif not line[:1].strip() or (steps[-1][-1] and not line.startswith("#")):
            steps[-1].append(line[:width].lstrip(" ") + line[width:])
        else:
            rest += [line, *lines]
    return ["\n".join(step).strip() for step in steps], "\n".join(rest).rstrip() + "\n\n"

"""Putting values in a template's placeholders. A value is never searched for placeholders."""

from itertools import cycle
from typing import Any

import picture_changes
from blocks import Writer, new_picture
from dabhand_kit.outline.parsing import parse_blocks, text
from dabhand_kit.word.package import W
from dabhand_kit.word.text import nearest, own_text, remove, splice
from files import Story
from look import Look
from placeholders import Placeholder, placeholders
from removal import copy_of, is_blank, take_out
from repeats import Repeat, next_repeat
from text import refill
from values import Values, is_content

_W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
_PROMPT_LOOK = (
    "w:rPr/w:highlight | w:rPr/w:rStyle[contains(@w:val, 'lace') or contains(@w:val, 'latzhalter')]"
)
_LOGO_WIDTH = 1_800_000


class Filler:
    def __init__(self, look: Look, story: Story) -> None:
        self._look = look
        self._story = story
        self._finished: set[Any] = set()
        self.filled = 0
        self.unfilled: list[str] = []

    def fill(self, root: Any, values: Values) -> None:
        while repeat := next_repeat(self._open(root), values, root):
            values.used.add(repeat.records.path)
            values.repeated.add(id(repeat.records.value))
            self._repeat(repeat)
        waiting = self._open(root)
        self.unfilled += [p.names[0] for p in waiting if p.needs_value and not values.find(p.names)]
        # Text from the right, so that the offsets still to be used do not move. Then the controls.
        for one in sorted(waiting, key=lambda one: -one.span[0] if one.span else 1):
            if entry := values.find(one.names):
                try:
                    self._put(one, entry.value)
                except (KeyError, TypeError, ValueError, OSError) as error:
                    raise ValueError(f"'{entry.path}' cannot be filled in: {error}") from None
                values.used.add(entry.path)
                self.filled += 1

    def _open(self, root: Any) -> list[Placeholder]:
        return [
            one
            for one in placeholders(root)
            if self._finished.isdisjoint((one.element, *one.element.iterancestors()))
        ]

    def _repeat(self, repeat: Repeat) -> None:
        originals = [element for model in repeat.models for element in model]
        for model, values in zip(cycle(repeat.models), repeat.rounds if originals else []):
            # A holder keeps a round together while it is filled, whatever is repeated inside it.
            originals[0].addprevious(holder := originals[0].makeelement(f"{W}customXml"))
            holder.extend(map(copy_of, model))
            self.fill(holder, values)
            for element in list(holder):
                holder.addprevious(element)
                self._finished.add(element)
            remove(holder)
        take_out(originals)

    def _put(self, one: Placeholder, value: Any) -> None:
        if one.span is None:
            self._put_in_control(one.element, value)
            return
        paragraph, is_alone = one.element, own_text(one.element).strip() == one.written
        if is_alone and isinstance(value, list):
            for item in value:
                paragraph.addprevious(copy := copy_of(paragraph))
                _unmark(splice(copy, *one.span, _written(item)))
            take_out([paragraph])
            return
        run = _unmark(splice(paragraph, *one.span, "" if is_content(value) else _written(value)))
        if is_content(value):
            self._put_content(run, value)

    def _put_in_control(self, control: Any, value: Any) -> None:
        settings, content = control.find(f"{W}sdtPr"), control.find(f"{W}sdtContent")
        # Word would put a bound control's old value back.
        for stale in settings.iterchildren(f"{W}showingPlcHdr", "{*}dataBinding"):
            remove(stale)
        for date in settings.iter(f"{W}date"):
            date.attrib.pop(f"{W}fullDate", None)
        if is_content(value) and "picture" in value and (old := content.findall(f".//{W}drawing")):
            picture_changes.swap(self._story.part, old[0], value["picture"], "")
            return
        if (box := settings.find(f"{_W14}checkbox")) is not None:
            value = _tick(box, value)
        first, *rest = content.findall(f".//{W}p") or [content]
        take_out(rest)
        refill(first, "" if is_content(value) else _written(value))
        run = _unmark(first[-1])
        if (own := settings.find(f"{W}rPr")) is not None and not len(run.get_or_add_rPr()):
            run.replace(run.rPr, copy_of(own))
        if is_content(value):
            self._put_content(run, value)

    def _put_content(self, run: Any, value: dict[str, Any]) -> None:
        if "picture" in value:
            is_small = self._story.name != "body" or nearest(run, f"{W}tc") is not None
            width = _LOGO_WIDTH if is_small else self._look.width
            run.add_drawing(new_picture(self._story.part, value["picture"], "", width))
            return
        if self._story.name != "body":
            raise ValueError(f"blocks cannot go in the {self._story.name}.")
        paragraph: Any = nearest(run, f"{W}p")
        for element in reversed(Writer(self._look).write_all(parse_blocks(value["blocks"]))):
            paragraph.addnext(element)
            self._finished.add(element)
        if is_blank(paragraph):
            take_out([paragraph])


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return ", ".join(map(text, value)) if isinstance(value, list) else text(value)


def _unmark(run: Any) -> Any:
    """A highlight or a grey said "fill this in", and is no part of the design."""
    for look in run.xpath(_PROMPT_LOOK):
        remove(look)
    return run


def _tick(box: Any, value: Any) -> str:
    is_ticked = str(value).lower() in ("true", "yes", "1", "x")
    for checked in box.iter(f"{_W14}checked"):
        checked.set(f"{_W14}val", str(int(is_ticked)))
    state = box.find(f"{_W14}{'checked' if is_ticked else 'unchecked'}State")
    return "☐☒"[is_ticked] if state is None else chr(int(state.get(f"{_W14}val"), 16))

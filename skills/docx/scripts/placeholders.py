"""Finding a Word template's placeholders. They are only ever names: nothing in one is run."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from dabhand_kit.placeholders import PLACEHOLDER, bare, name_in
from dabhand_kit.word.package import W
from dabhand_kit.word.structure import setting
from dabhand_kit.word.text import all_text, nearest, own_text, remove, run_like, text_of

_MERGE_FIELD = re.compile(r'\s*MERGEFIELD\s+(?:"([^"]+)"|(\S+))', re.IGNORECASE)


@dataclass(frozen=True)
class Placeholder:
    names: tuple[str, ...]
    """Any of them may name its value."""
    element: Any
    """Its paragraph, or the content control that it is."""
    span: tuple[int, int] | None = None
    """Where it stands in the paragraph's text."""
    written: str = ""
    needs_value: bool = True
    """A content control may hold a real value already."""


def placeholders(root: Any) -> Iterator[Placeholder]:
    for paragraph in root.iter(f"{W}p"):
        prompts = _prompts(paragraph)
        for found in PLACEHOLDER.finditer(own_text(paragraph)):
            if not any(found[0] in prompt for prompt in prompts):
                yield Placeholder((name_in(found),), paragraph, found.span(), found[0])
    for control in root.iter(f"{W}sdt"):
        is_a_frame = control.find(f"{W}sdtContent//{W}sdt") is not None
        if not is_a_frame and control.find(f"{W}sdtPr/{W}docPartObj") is None:
            is_empty = _shows_a_prompt(control)
            names = [setting(control, "sdtPr/alias"), setting(control, "sdtPr/tag")]
            names.append(bare(_words_in(control)) if is_empty else None)
            if any(names):
                yield Placeholder(tuple(filter(None, names)), control, needs_value=is_empty)


def listed(roots: Iterable[Any]) -> list[str]:
    return list(dict.fromkeys(one.names[0] for root in roots for one in placeholders(root)))


def unlink_fields(root: Any, is_wanted: Callable[[str], bool]) -> None:
    """Turn mail-merge and form fields into plain «placeholders», which Word will not refresh."""
    for field in list(root.iter(f"{W}fldSimple")):
        if (name := _merge_name(field.get(f"{W}instr", ""))) and is_wanted(name):
            field.addprevious(run_like(next(field.iter(f"{W}r"), field), f"«{name}»"))
            remove(field)
    for mark in list(root.iter(f"{W}fldChar")):
        if mark.get(f"{W}fldCharType") == "begin" and (runs := _runs_of_field(mark.getparent())):
            code = "".join(e.text or "" for run in runs for e in run.iter(f"{W}instrText"))
            name = setting(mark, "ffData/name") if "FORMTEXT" in code else _merge_name(code)
            if name and is_wanted(name):
                shown = next((run for run in runs if run.find(f"{W}t") is not None), runs[0])
                runs[0].addprevious(run_like(shown, f"«{name}»"))
                for run in runs:
                    remove(run)


def _merge_name(code: str) -> str | None:
    return (found[1] or found[2]) if (found := _MERGE_FIELD.match(code)) else None


def _runs_of_field(first: Any) -> list[Any]:
    """None of them if it holds another field, or does not end in its paragraph."""
    runs = []
    for run in (first, *first.itersiblings(f"{W}r")):
        runs.append(run)
        edges = [mark.get(f"{W}fldCharType") for mark in run.iter(f"{W}fldChar")]
        if "begin" in edges and run is not first:
            break
        if "end" in edges:
            return runs
    return []


def _shows_a_prompt(control: Any) -> bool:
    return control.find(f"{W}sdtPr/{W}showingPlcHdr") is not None


def _prompts(paragraph: Any) -> list[str]:
    """What empty content controls show in it. Those are filled as controls, and not as text."""
    around = [*paragraph.iter(f"{W}sdt"), nearest(paragraph, f"{W}sdt")]
    return [_words_in(one) for one in around if one is not None and _shows_a_prompt(one)]


def _words_in(control: Any) -> str:
    return all_text(control) or "".join(map(text_of, control.iter(f"{W}t")))

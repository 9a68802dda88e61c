"""Fill in a Word template: fill.py TEMPLATE VALUES DOCUMENT.docx"""

import re
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain, count
from pathlib import PurePosixPath
from typing import Any

from docx.document import Document

from dabhand_kit import figures
from dabhand_kit.outline.parsing import text
from dabhand_kit.placeholders import PLACEHOLDER, name_in
from dabhand_kit.script import finish
from files import given_json, open_document, save, stories
from filling import Filler
from look import Look
from placeholders import listed, unlink_fields
from removal import kept_sound
from values import Values

MOST_DOCUMENTS = 200


def fill(document: Document, data: Any) -> dict[str, list[str]]:
    """Gives the placeholders that had no value, and the values that had no placeholder."""
    if not isinstance(data, dict):
        raise ValueError("The values must be an object, with a key for each placeholder.")
    values, look, filled, unfilled = Values.of(data), Look(document), 0, []
    with kept_sound(document):
        for story in list(stories(document)):
            unlink_fields(story.part.element, values.knows)
            filler = Filler(look, story)
            filler.fill(story.part.element, values)
            filled += filler.filled
            unfilled += filler.unfilled
    if not filled:
        names = listed(story.part.element for story in stories(document))
        raise ValueError(
            f"No value matches a placeholder. They are: {'; '.join(names)}."
            if names
            else "The template has no placeholders. Give it to build.py as the option `template`, "
            "or change a copy of it with edit.py."
        )
    return {"unfilled": list(dict.fromkeys(unfilled)), "unused": values.unused()}


def merge(template: str, records: list[Any], target: str) -> dict[str, list[str]]:
    """A document for each record. The placeholders in `target` tell their names apart."""
    if not 0 < len(records) <= MOST_DOCUMENTS or not all(isinstance(r, dict) for r in records):
        raise ValueError(f"A list of values must hold from 1 to {MOST_DOCUMENTS} objects.")
    names = [*_names(records, target, taken={template.casefold()})]
    left: dict[str, list[str]] = {"unfilled": [], "unused": []}
    for record, name in zip(records, names, strict=True):
        document = open_document(template)
        for kind, found in fill(document, record).items():
            left[kind] = [*dict.fromkeys(left[kind] + found)]
        save(document, name)
    return {"documents": names, **left}


def _names(records: list[Any], target: str, taken: set[str]) -> Iterator[str]:
    for values in map(Values.of, records):
        path = PurePosixPath(PLACEHOLDER.sub(partial(_for_a_name, values), target))
        numbered = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
        name = next(n for n in map(str, chain([path], numbered)) if n.casefold() not in taken)
        taken.add(name.casefold())
        yield name


def _for_a_name(values: Values, placeholder: re.Match[str]) -> str:
    if (entry := values.find([name_in(placeholder)])) is None:
        raise ValueError(f"Each object needs a value for {placeholder[0]}, which names its file.")
    words = figures.preview(text(entry.value))
    return re.sub(r'[\s\\/:*?"<>|]+', " ", words)[:60].strip(" .") or "_"


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit("Give three arguments: the template, the values, and a name that ends in .docx.")
    template, data, target = sys.argv[1:]
    if template == target:
        sys.exit("Give the document a name of its own, so that the template is kept.")
    try:
        if isinstance(values := given_json(data), list):
            finish(merge(template, values, target), did="Filled in the template for each entry")
        document = open_document(template)
        left = fill(document, values)
        save(document, target)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    finish({"document": target, **left}, did="Filled in the template")


if __name__ == "__main__":
    main()

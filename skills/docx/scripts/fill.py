"""Fill in a Word template: fill.py TEMPLATE VALUES DOCUMENT.docx"""

import sys
from typing import Any

from docx.document import Document

from dabhand_kit.script import finish
from files import given_json, open_document, save, stories
from filling import Filler
from look import Look
from placeholders import listed, unlink_fields
from removal import kept_sound
from values import Values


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


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit("Give three arguments: the template, the values, and a name that ends in .docx.")
    template, data, target = sys.argv[1:]
    if template == target:
        sys.exit("Give the document a name of its own, so that the template is kept.")
    try:
        document = open_document(template)
        left = fill(document, given_json(data))
        save(document, target)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    finish({"document": target, **left}, did="Filled in the template")


if __name__ == "__main__":
    main()

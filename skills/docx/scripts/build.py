"""Build a Word document from an outline: build.py OUTLINE.json DOCUMENT.docx"""

import json
import sys
from pathlib import Path
from typing import Any

from docx.document import Document

from blocks import BLOCKS, Writer
from dabhand_kit.script import finish
from house_style import DEFAULT_ACCENT, new_document
from text import add_text


def build(outline: dict[str, Any]) -> Document:
    """Raises `ValueError`, naming the block at fault."""
    if not isinstance(outline, dict) or not isinstance(outline.get("blocks"), list):
        raise ValueError("The outline must be an object with a list of `blocks`.")
    accent = str(outline.get("accent", DEFAULT_ACCENT)).lstrip("#")
    document = new_document(outline.get("paper", "A4"), accent, outline.get("footer", ""))
    document.core_properties.title = str(outline.get("title", ""))[:255]
    for key in ("title", "subtitle"):
        if outline.get(key):
            add_text(document.add_paragraph(style=key.capitalize()), outline[key])
    writer = Writer(document, accent)
    for number, block in enumerate(outline["blocks"], 1):
        if not isinstance(block, dict) or len(block) != 1 or next(iter(block)) not in BLOCKS:
            raise ValueError(f"Block {number} must have one key, out of: {', '.join(BLOCKS)}.")
        ((kind, content),) = block.items()
        try:
            getattr(writer, kind)(content)
        except KeyError as error:
            raise ValueError(f"Block {number} ({kind}) needs {error}.") from None
        except (TypeError, ValueError, AttributeError, OSError) as error:
            raise ValueError(f"Block {number} ({kind}) is wrong: {error}") from None
    return document


def main() -> None:
    if len(sys.argv) != 3 or not sys.argv[2].lower().endswith(".docx"):
        sys.exit("Give two arguments: the outline's path, and a name that ends in .docx.")
    source, target = map(Path, sys.argv[1:])
    try:
        document = build(json.loads(source.read_bytes()))
    except (OSError, ValueError) as error:
        sys.exit(f"{source}: {error}")
    target.parent.mkdir(parents=True, exist_ok=True)
    document.save(str(target))
    finish({"document": str(target)}, did="Wrote the Word document")


if __name__ == "__main__":
    main()

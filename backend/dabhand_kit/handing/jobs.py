"""The jobs that survey a file, and fill it in. A format is told by content, where it can be."""

import json
import re
import zipfile
from contextlib import suppress
from dataclasses import fields, is_dataclass
from importlib import import_module
from typing import Any

from dabhand_kit.handing.survey import Filled, Filling, Survey
from dabhand_kit.job import INPUT, OUTPUT, job
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.references import REFERENCE

_MAIN_PARTS = {"word/document": "docx", "xl/workbook.xml": "xlsx", "ppt/presentation.xml": "pptx"}
_BY_ENDING = {"csv": "csv", "tsv": "csv", "md": "text", "markdown": "text", "txt": "text"}
_KINDS = {"docx": "a Word", "xlsx": "an Excel", "pptx": "a PowerPoint", "pdf": "a PDF"}
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"


@job
def survey(name: str, converted: bool = False) -> str | None:
    """Gives the format, or None for one that is not traced. The survey is too long for a reply.

    With `converted`, any other format that can be read is surveyed too.
    """
    found: Survey
    if format := _format(name):
        found = import_module(f"dabhand_kit.handing.{format}").survey(INPUT.read_bytes())
    elif converted:
        format = "converted"
        found = import_module("dabhand_kit.handing.converted").survey(INPUT.read_bytes(), name)
    elif kind := _KINDS.get(_ending(name)):
        if not (content := INPUT.read_bytes()) or content.startswith(_OLD_OR_LOCKED):
            import_module("dabhand_kit.handing.converted").survey(content, name)  # Names the cause.
        raise Unreadable(f"is not {kind} file, or is damaged. Make it again.")
    else:
        return None
    text = json.dumps(found, default=_without_blanks, ensure_ascii=False)
    OUTPUT.write_bytes(text.encode(errors="replace"))
    return format


@job
def fill(format: str, references: dict[str, dict[str, str]], **rest: Any) -> None:
    filling = Filling({written: Filled(**one) for written, one in references.items()}, **rest)
    module = import_module(f"dabhand_kit.handing.{format}")
    OUTPUT.write_bytes(module.fill(INPUT.read_bytes(), filling))


@job
def find_references() -> list[str]:
    """The ids of the figures that a text file, or any part of a zipped one, refers to."""
    parts = [INPUT.read_bytes()]
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(INPUT) as archive:
        parts = [archive.read(name) for name in archive.namelist()]
    texts = (part.decode(errors="ignore") for part in parts)
    return sorted({found["id"] for text in texts for found in REFERENCE.finditer(text)})


def _format(name: str) -> str | None:
    with INPUT.open("rb") as file:
        start = file.read(1024)
    if re.match(rb"\W*%PDF-", start):
        return "pdf"
    if start.startswith(b"PK\3\4"):
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(INPUT) as archive:
            for main, format in _MAIN_PARTS.items():
                if any(part.startswith(main) for part in archive.namelist()):
                    return format
        return None
    return _BY_ENDING.get(_ending(name))


def _ending(name: str) -> str:
    return name.rpartition(".")[2].lower()


def _without_blanks(record: Any) -> dict[str, Any]:
    assert is_dataclass(record)
    values = ((field, getattr(record, field.name)) for field in fields(record))
    return {field.name: value for field, value in values if value != field.default}

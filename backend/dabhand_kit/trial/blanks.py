"""The least that passes for a file of each format, so that a script gets past opening it."""

from importlib import import_module
from typing import IO

from dabhand_kit.trial.stand_ins import STAND_IN

_TEXTS = {".json": "{}", ".jsonl": "{}", ".csv": "name,value\na,1", ".xml": "<a/>", ".env": ""}
_OFFICE = {
    ".docx": ("docx", "Document"),
    ".xlsx": ("openpyxl", "Workbook"),
    ".pptx": ("pptx", "Presentation"),
}
_PICTURES = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".pdf": "PDF"}


def write_blank(ending: str, file: IO[bytes]) -> None:
    if ending in _OFFICE:
        module, maker = _OFFICE[ending]
        getattr(import_module(module), maker)().save(file)
    elif ending in _PICTURES:
        import_module("PIL.Image").new("RGB", (64, 64), "white").save(file, _PICTURES[ending])
    else:
        file.write(f"{_TEXTS.get(ending, STAND_IN)}\n".encode())

"""The jobs that read a document, and that check and fill a Word file."""

import zipfile
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from dabhand_kit.job import INPUT, OUTPUT, job
from dabhand_kit.reading.date_order import has_two_way_dates, orders_shown
from dabhand_kit.reading.document import DateOrder
from dabhand_kit.reading.fields import Field
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.reading.rules.find import find
from dabhand_kit.references import REFERENCE
from dabhand_kit.word import filling, numbers, reopening, sources
from dabhand_kit.word.package import Package


@job
def read_text(name: str) -> str:
    lines = read_document(INPUT.read_bytes(), name).lines
    return "\n".join(line.text for line in lines)


@job
def read_fields(
    name: str,
    fields: list[dict[str, Any]],
    most_characters: int,
    usual_orders: list[dict[str, Any]],
) -> dict[str, Any]:
    """What the rules find, and the document itself unless it is longer than is wanted."""
    orders = tuple(DateOrder(**order) for order in usual_orders)
    document = replace(read_document(INPUT.read_bytes(), name), usual_orders=orders)
    shown = orders_shown(document)
    fits = sum(len(line.text) + 8 for line in document.lines) <= most_characters
    findings = find(document, [_field(**field) for field in fields])
    return {
        "findings": {name: asdict(finding) for name, finding in findings.items()},
        "document": asdict(document) if fits else None,
        "orders_shown": [asdict(order) for order in shown],
        "lacks_order": not shown and has_two_way_dates(document),
    }


@job
def survey_word(file_names: list[str]) -> dict[str, Any]:
    package = Package(INPUT.read_bytes())
    return {
        "references": [asdict(reference) for reference in filling.references(package)],
        "numbers": [asdict(number) for number in numbers.bare_numbers(package, file_names)],
        "marks": reopening.marks(package),
        "digest": package.get_property(filling.DIGEST),
    }


@job
def reopen_word(
    in_text: dict[str, reopening.Filled], in_pictures: list[list[reopening.Filled]]
) -> None:
    package = Package(INPUT.read_bytes())
    reopening.reopen(package, {int(n): filled for n, filled in in_text.items()}, in_pictures)
    OUTPUT.write_bytes(package.to_bytes())


@job
def fill_word(
    texts: dict[str, str],
    cited: dict[str, list[sources.Citation]],
    caveats: list[str],
    digest: str | None,
) -> None:
    package = Package(INPUT.read_bytes())
    filling.fill(package, texts)
    sources.write(package, cited, caveats)
    package.set_property(filling.DIGEST, digest or "")
    OUTPUT.write_bytes(package.to_bytes())


@job
def find_references() -> list[str]:
    """The ids of the figures that a text file, or any part of a zipped one, refers to."""
    parts = [INPUT.read_bytes()]
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(INPUT) as archive:
        parts = [archive.read(name) for name in archive.namelist()]
    texts = (part.decode(errors="ignore") for part in parts)
    return sorted({found["id"] for text in texts for found in REFERENCE.finditer(text)})


def _field(labels: list[str], columns: list[dict[str, Any]], **rest: Any) -> Field:
    return Field(labels=tuple(labels), columns=tuple(_field(**c) for c in columns), **rest)

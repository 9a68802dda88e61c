"""List a PDF's pages and form fields, and the labels on its first page with their places."""

import argparse
from collections import Counter
from typing import Any

from pypdf import PdfWriter

import command
from dabhand_kit.script import finish
from forms.fields import MULTILINE, MULTIPLE, READ_ONLY, REQUIRED, Field, entry, fields_of
from layers import size_of
from page_ranges import pages_in
from printed import Printed

_FLAGS = {
    "read_only": READ_ONLY,
    "required": REQUIRED,
    "multiline": MULTILINE,
    "multiple": MULTIPLE,
}


def describe(pdf: PdfWriter, pages: str | None) -> dict[str, Any]:
    printed, fields = Printed(pdf), fields_of(pdf).values()
    chosen = pages_in(pages, len(pdf.pages))
    sizes = Counter("{:.0f} x {:.0f}".format(*size_of(page)) for page in pdf.pages)
    told: dict[str, Any] = {
        "pages": len(pdf.pages),
        "pages_by_size": dict(sizes),
        "fields": [_field(one, printed) for one in fields if one.widgets[0].page in chosen],
    }
    if not fields and "/XFA" in entry(pdf.root_object, "/AcroForm", {}):
        told["tell_user"] = ["This is an XFA form, which only Adobe's own reader can fill in."]
    else:
        told["labels"] = {
            f"page {page + 1}": [
                f"x {one.left:.0f}-{one.right:.0f}, y {one.bottom:.0f}: {one.text[:120]}"
                for one in printed.on(page)
            ]
            for page in (chosen if pages else chosen[:1])
        }
    return told


def _field(field: Field, printed: Printed) -> dict[str, Any]:
    first, is_ticked = field.widgets[0], field.kind in ("checkbox", "radio")
    beside = [printed.beside(one.page, one.box, after=is_ticked) for one in field.widgets]
    told = {
        "name": field.name,
        "kind": field.kind,
        "page": first.page + 1,
        "tooltip": str(field.get("/TU", "")),
        "beside": beside if field.kind == "radio" else beside[0],
        "value": _value(field),
        "options": [*field.options.values()] if field.kind != "checkbox" else None,
        "most_characters": int(field.get("/MaxLen", 0)),
        **{name: field.has(flag) for name, flag in _FLAGS.items()},
    }
    return {key: value for key, value in told.items() if value}


def _value(field: Field) -> object:
    value = field.get("/V", "")
    if field.kind in ("checkbox", "signature"):
        return value not in ("", "/Off")
    if isinstance(value, list):
        return [field.options.get(str(one), str(one)) for one in value]
    return field.options.get(value, value) if isinstance(value, str) and value != "/Off" else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--pages")
    parser.add_argument("--password", default="")
    given = parser.parse_args()
    with command.explaining():
        pdf = PdfWriter(clone_from=command.open_pdf(given.source, given.password))
        finish(describe(pdf, given.pages), did=f"Looked at {given.source}")


if __name__ == "__main__":
    main()

"""Fill in a PDF: its form fields, and text or pictures at any spot."""

import argparse
from typing import Any

from pypdf import PdfWriter

import command
from dabhand_kit.outline.parsing import read_json
from flat_form import write_on
from forms import appearances
from forms.fields import REQUIRED, Field, entry, fields_of
from forms.values import store_all
from typesetting.press import Press


def fill(pdf: PdfWriter, values: Any, press: Press) -> None:
    shapes = {"fields": dict, "texts": list}
    if not (
        isinstance(values, dict)
        and any(values.values())
        and all(isinstance(value, shapes.get(key, ())) for key, value in values.items())
    ):
        raise ValueError('The values must be {"fields": {NAME: VALUE}}, {"texts": [...]} or both.')
    if values.get("fields"):
        _fill_fields(pdf, values["fields"], press)
    if values.get("texts"):
        write_on(pdf, values["texts"], press)


def _fill_fields(pdf: PdfWriter, values: dict[str, Any], press: Press) -> None:
    fields = fields_of(pdf)
    shown = store_all(fields, values)
    others = [field for name, field in fields.items() if name not in values]
    shown += [(field, _held(field)) for field in others if _is_undrawn(field)]
    appearances.draw(pdf, shown, press)
    # With these a viewer draws the fields itself: in a font that may lack the letters, or from a
    # second copy of the form, which is still empty.
    for key in ("/NeedAppearances", "/XFA"):
        entry(pdf.root_object, "/AcroForm", {}).pop(key, None)
    pdf.root_object.pop("/Perms", None)
    if empty := [
        one.name for one in others if one.has(REQUIRED) and one.get("/V", "") in ("", "/Off")
    ]:
        press.note(f"These required fields are still empty: {', '.join(empty)}.")


def _is_undrawn(field: Field) -> bool:
    return field.kind != "signature" and any("/AP" not in one.node for one in field.widgets)


def _held(field: Field) -> str:
    value = field.get("/V", "")
    return field.options.get(value, value) if isinstance(value, str) else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("values")
    parser.add_argument("--to", required=True)
    parser.add_argument("--password", default="")
    given = parser.parse_args()
    with command.explaining():
        path, press = command.target(given.to, [given.source]), Press()
        source = command.open_pdf(given.source, given.password)
        try:
            values = read_json(given.values)
        except ValueError as error:
            raise ValueError(f"{given.values}: {error}") from None
        pdf = PdfWriter(clone_from=source)
        fill(pdf, values, press)
        command.save(
            pdf, path, "Filled in the PDF", command.cautions(given.source, source) + press.notes
        )


if __name__ == "__main__":
    main()

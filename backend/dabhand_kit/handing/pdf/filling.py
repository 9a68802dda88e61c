"""Filling a PDF in, and adding its sources and its digest."""

import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import pypdfium2
from pypdf import PdfReader, PdfWriter
from pypdf.errors import PyPdfError
from pypdf.generic import NameObject, TextStringObject

from dabhand_kit.handing.citations import INTRODUCTION
from dabhand_kit.handing.pdf.fields import widgets_on
from dabhand_kit.handing.pdf.passages import survey
from dabhand_kit.handing.pdf.replacing import WITH_THE_SKILL, replace_references
from dabhand_kit.handing.pdf.sources import sources_pages
from dabhand_kit.handing.survey import DIGEST, Filling, Passage
from dabhand_kit.pdf.marks import marks_on, put_marks
from dabhand_kit.pdf.opening import pdf_within
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats import refusals
from dabhand_kit.references import REFERENCE

_A4, _LEAST_SIDE = (595.28, 841.89), 400


def fill(content: bytes, filling: Filling) -> bytes:
    """A file that is signed or encrypted is left as it is: any change would undo that."""
    try:
        return _filled(content, filling)
    except PyPdfError:
        raise refusals.damaged() from None


def _filled(content: bytes, filling: Filling) -> bytes:
    within = pdf_within(content)
    passages = survey(within).passages if filling.references else []
    reader = PdfReader(io.BytesIO(within))
    printed = [passage for passage in passages if passage.at and REFERENCE.search(passage.text)]
    if reader.is_encrypted or _is_signed(reader):
        _require_none(printed, "which is signed or encrypted. Hand over a copy that is neither.")
        return content
    pdf = PdfWriter(clone_from=reader, keep_initial_header=True)
    texts = {written: filled.text for written, filled in filling.references.items()}
    if printed:
        replace_references(pdf, within, texts)
    _fill_titles(pdf, texts)
    # A reference means nothing outside its conversation, so no claim goes out with the file.
    for holder in (one for page in pdf.pages for one in (page, *widgets_on(page))):
        put_marks(holder, [replace(mark, reference="", claims=()) for mark in marks_on(holder)])
    if not _are_listed([*filling.cited, *filling.notes], within):
        _add_sources(pdf, filling)
    pdf.add_metadata({f"/{DIGEST}": filling.digest or ""})
    if printed:  # The text that was replaced must not stay in the file unseen.
        pdf.compress_identical_objects(remove_duplicates=False, remove_unreferenced=True)
    pdf.write(filled := io.BytesIO())
    if printed:
        left = (one for one in survey(filled.getvalue()).passages if one.at)
        _require_none(left, f"where it cannot be filled in. {WITH_THE_SKILL}")
    return filled.getvalue()


def _is_signed(reader: PdfReader) -> bool:
    fields = (reader.get_fields() or {}).values()
    return any(field.get("/FT") == "/Sig" and field.get("/V") for field in fields)


def _require_none(passages: Iterable[Passage], why: str) -> None:
    for passage in passages:
        if found := REFERENCE.search(passage.text):
            raise Unreadable(f"has {found[0]} on {passage.place}, {why}")


def _fill_titles(pdf: PdfWriter, texts: Mapping[str, str]) -> None:
    """The file's own, and those of its bookmarks."""

    def filled(title: str) -> str:
        return REFERENCE.sub(lambda found: texts.get(found[0], found[0]), title)

    if pdf.metadata and pdf.metadata.title:
        pdf.add_metadata({"/Title": filled(str(pdf.metadata.title))})
    entries: list[Any] = [pdf.root_object["/Outlines"]] if "/Outlines" in pdf.root_object else []
    seen = set()
    for entry in entries:
        if isinstance(entry, dict) and id(entry) not in seen:
            seen.add(id(entry))
            entries += [entry[link] for link in ("/First", "/Next") if link in entry]
            if "/Title" in entry and isinstance(entry["/Title"], str):
                entry[NameObject("/Title")] = TextStringObject(filled(entry["/Title"]))


def _are_listed(wanted: Iterable[str], content: bytes) -> bool:
    """As they are in the PDF of a Word report, or in one that was handed over before."""

    def bare(text: str) -> str:
        return re.sub(r"\W", "", text)

    pages = pypdfium2.PdfDocument(content)  # type: ignore[no-untyped-call]
    text = "".join(bare(page.get_textpage().get_text_range()) for page in pages)
    listed = text.partition(bare(INTRODUCTION))[2]
    return all(bare(one) in listed for one in wanted)


def _add_sources(pdf: PdfWriter, filling: Filling) -> None:
    last = pdf.pages[-1]
    width, height = abs(last.cropbox.width), abs(last.cropbox.height)
    size = (height, width) if last.rotation % 180 else (width, height)
    pages = sources_pages(filling.cited, filling.notes, *(size if min(size) > _LEAST_SIDE else _A4))
    for page in PdfReader(io.BytesIO(pages)).pages:
        pdf.add_page(page, excluded_keys=["/StructParents"])

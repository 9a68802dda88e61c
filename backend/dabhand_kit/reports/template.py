"""Making a person's Word file ready to be a report's template."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import docx
from docx.document import Document
from lxml import etree

from dabhand_kit.parts import TYPES
from dabhand_kit.placeholders import PLACEHOLDER, bare, name_in
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reports.currencies import currency_in
from dabhand_kit.reports.forms import name_blanks
from dabhand_kit.reports.letterhead import reduce_to_look
from dabhand_kit.reports.parts import FOR_THE_REPORT, ReportBlank
from dabhand_kit.reports.stale import old_figures
from dabhand_kit.word.package import Element, Package, W
from dabhand_kit.word.structure import setting
from dabhand_kit.word.text import nearest, own_text, splice

_FEW, _LONGEST_LINE, _BLANKS_A_FIGURE = 6, 120, 3


@dataclass(frozen=True)
class Prepared:
    blanks: list[ReportBlank]
    has_placeholders: bool
    keeps_text: bool
    removed: list[str]
    standing: list[str]


def prepared(content: bytes, keeps_text: bool | None) -> tuple[bytes, Prepared]:
    """Unless told, its text is kept if it has more placeholders than figures."""
    given, as_a_form = _opened(content), _opened(content)
    name_blanks(as_a_form)
    marked, own = (len(_blanks([one.element.body])) for one in (given, as_a_form))
    figures = sum(len(old_figures(one)) for one in given.element.body.iter(f"{W}p"))
    # An old report has empty cells too, so those count for less.
    is_to_fill = marked > figures or own > _BLANKS_A_FIGURE * figures
    keeps_text = bool(own) and (is_to_fill if keeps_text is None else keeps_text)
    document = as_a_form if keeps_text else given
    body = document.element.body
    margins = [
        link.target_part.element
        for link in document.part.rels.values()
        if link.reltype.endswith(("/header", "/footer"))
    ]
    removed = [] if keeps_text else reduce_to_look(document, margins)
    blanks = _blanks([body, *margins])
    if not any(FOR_THE_REPORT.fullmatch(one.name) for one in blanks):
        document.add_paragraph("{{Report}}")
        blanks.append(ReportBlank("Report", is_added=True))
    lines = [own_text(p) for p in body.iter(f"{W}p") if old_figures(p)]
    about = Prepared(blanks, bool(own), keeps_text, _few(removed), _few(lines))
    document.save(saved := io.BytesIO())
    return Package(saved.getvalue()).to_bytes(), about


def _opened(content: bytes) -> Document:
    advice = "In Word, save it as a Word Document (.docx) with no password."
    try:
        package = Package(content)
        types = package.parts[TYPES]
        package.parts[TYPES] = types.replace(b".template.main+xml", b".document.main+xml")
        return docx.Document(io.BytesIO(package.to_bytes()))
    except (Unreadable, zipfile.BadZipFile, etree.XMLSyntaxError, KeyError, ValueError):
        raise Unreadable(f"is damaged, or is not a plain Word file. {advice}") from None


def _blanks(roots: Sequence[Element]) -> list[ReportBlank]:
    rows: dict[Element, int] = {}
    found: dict[tuple[str, int | None], ReportBlank] = {}
    for element, name, has_unit in (one for root in roots for one in _placeholders(root)):
        row = nearest(element, f"{W}tr")
        number = None if row is None else rows.setdefault(row, len(rows))
        found.setdefault((name, number), ReportBlank(name, row=number, has_unit=has_unit))
    return [*found.values()]


def _placeholders(root: Element) -> Iterator[tuple[Element, str, bool]]:
    """As the skill `docx` finds them. Each says whether a currency's sign stands before it."""
    prompts = [one for one in root.iter(f"{W}sdt") if one.find(f"*/{W}showingPlcHdr") is not None]
    shown = ["".join(t.text or "" for t in one.iter(f"{W}t")) for one in prompts]
    for control, prompt in zip(prompts, shown, strict=True):
        name = setting(control, "sdtPr/alias") or setting(control, "sdtPr/tag") or bare(prompt)
        yield from [(control, name, False)] * bool(name)
    for paragraph in root.iter(f"{W}p"):
        text = own_text(paragraph)
        marks = [one for one in PLACEHOLDER.finditer(text) if not any(one[0] in p for p in shown)]
        for one in marks:
            yield paragraph, name_in(one), bool(currency_in(text[: one.start()].rstrip()[-3:]))
        for one in (one for one in reversed(marks) if text[one.end() :].startswith("%")):
            splice(paragraph, one.end(), one.end() + 1, "")  # A rate is written with its own.


def _few(lines: Sequence[str]) -> list[str]:
    return [one.strip()[:_LONGEST_LINE] for one in lines if one.strip()][:_FEW]

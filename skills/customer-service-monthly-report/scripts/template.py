"""Writing the report in a person's own Word file: a letterhead, a template or an old report."""

import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import docx

from dabhand_kit.names import key
from dabhand_kit.references import render
from dabhand_kit.reports.parts import FOR_THE_REPORT
from dabhand_kit.reports.template import prepared
from dabhand_kit.script import today
from dabhand_kit.values import Unreadable
from layout import Block
from names import shown
from report import Report

_PERIOD = ("period", "month", "monthyear", "subtitle")
_FILLER = re.compile(r"^(total|numberof|reporting|report)(?=.)")
"""As in [Total tickets] and [Reporting period]."""


def copy_template(own: Path, to: str) -> list[str]:
    """Gives the names of the copy's placeholders. Raises `ValueError`."""
    try:
        content, about = prepared(own.read_bytes(), keeps_text=None)
    except Unreadable as error:
        raise ValueError(f"The template {own.name} {error}") from None
    document = docx.Document(io.BytesIO(content))
    document.core_properties.title = shown.title
    document.save(to)
    return [blank.name for blank in about.blanks]


def values_for(blanks: Sequence[str], report: Report, outline: Block) -> dict[str, Any]:
    """One that means nothing here gets no value, and so stays for a person to fill in."""
    whole, rate = report.whole, report.whole.rate
    known = {"title": outline["title"], "date": render(today()), "today": render(today())}
    known |= dict.fromkeys(_PERIOD, outline["subtitle"])
    for value, names in (
        (f"{whole.tickets}", ("Tickets", shown.tickets)),
        (f"{whole.escalations}", ("Escalations", shown.escalations)),
        ("–" if rate is None else f"{rate:.1%}", ("Escalation rate", shown.rate)),
    ):
        known |= dict.fromkeys(map(_meaning, names), value)
    blocks = outline["blocks"]
    if not any(_meaning(name) in _PERIOD for name in blanks):
        blocks = [{"heading": f"{outline['title']}, {outline['subtitle']}"}, *blocks]
    values: dict[str, Any] = {n: known[_meaning(n)] for n in blanks if _meaning(n) in known}
    return values | {name: {"blocks": blocks} for name in blanks if FOR_THE_REPORT.fullmatch(name)}


def _meaning(name: str) -> str:
    return _FILLER.sub("", key(name))

"""The figure that a decided value becomes."""

from dabhand.figures.ledger.figure import Entry, Given, Source, extracted, given
from dabhand.figures.review.decision import Decision, spoken
from dabhand.wording import capital


def entry_for(decision: Decision, made_by_code: bool) -> Entry:
    """A value that was typed is given. One that was picked in the source keeps its quote."""
    assert decision.value
    found, (subject,), label = decision.value, decision.subjects, spoken(decision.field)
    label = capital(label)
    if decision.kind == "correct":
        origin = Given(by="review", words=decision.words, file=subject.file, sha256=subject.sha256)
        return given(decision.type, label, found.value, origin)
    source = Source(
        file=subject.file,
        sha256=subject.sha256,
        locator=found.locator,
        quote=found.quote,
        method="person",
        made_by_code=made_by_code,
        ocr=found.ocr,
        cell=found.cell,
    )
    return extracted(decision.type, label, found.value, source)

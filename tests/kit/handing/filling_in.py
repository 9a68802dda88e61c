"""Filling a file in as the server would, with a ledger of five figures."""

from dabhand_kit.handing.survey import Filled, Filling
from dabhand_kit.references import REFERENCE

VALUES = {"f1": "6,224", "f2": "7", "f3": "8 November 2026", "f4": "1,234,567.89", "f5": "12.5%"}
DIGEST = "ab" * 32
CITED = {"week 1.docx": [("Tickets: 1,204", "table 1, row 2")]}
NOTE = "A person corrected 3 to 4."


def as_filled(text):
    return REFERENCE.sub(lambda found: VALUES[found["id"]], text)


def filled(format, content, cited=CITED):
    """It also checks what every filled file must hold to."""
    before = format.survey(content).passages
    found = (match for passage in before for match in REFERENCE.finditer(passage.text))
    references = {one[0]: Filled(VALUES[one["id"]], "number", "0", "") for one in found}
    filling = Filling(references, DIGEST, cited, [NOTE])
    result = format.fill(content, filling)
    assert result == format.fill(content, filling)
    after = format.survey(result)
    wanted = [as_filled(one.text) for one in before if not one.counted]
    assert [one.text for one in after.passages if not one.counted] == wanted
    assert after.digest == DIGEST
    assert not any(one.claims or "{{" in one.text for one in after.passages if one.at)
    return result

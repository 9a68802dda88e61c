"""What came of reading a file, or one of its records, and whether a person must look at it."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Literal

from dabhand.conversations.files import File
from dabhand.figures.extraction.fields import spoken
from dabhand_kit.raw_tables import RawTable
from dabhand_kit.reading.advice import how_to_state
from dabhand_kit.reading.fields import Doubt, Field, Finding

Status = Literal["read", "review", "unused", "copy"]

_COVERING_NOTE = re.compile(r"\.(?:eml|msg)/message\.eml$", re.IGNORECASE)
"""An email's own words, where its attachments are files. Its dates are about those."""


@dataclass(frozen=True)
class Reading:
    file: File
    status: Status
    reason: str = ""
    findings: Mapping[str, Finding] = field(default_factory=dict)
    by_model: Set[str] = frozenset()
    """The fields that a model read."""
    reused: bool = False
    """All of it had been read before."""
    readable: bool = True
    copy_of: str | None = None
    part: str = ""
    """Which of a file's several records this is: "row 5", "sheet Week 45". Usually it has one."""
    tables: Sequence[RawTable] = ()
    """The file's raw tables, which were not read."""
    unread: Sequence[str] = ()
    """What else of it was not, such as a locked attachment. Each follows the file's name."""
    labels: Sequence[str] = ()
    """Those of the fields' labels whose words are all in the file."""

    @property
    def named(self) -> str:
        return f"'{self.file.path}'" + (f" ({self.part})" if self.part else "")


def judged(reading: Reading, fields: Sequence[Field]) -> Reading:
    """With the status and the reason that its findings call for."""
    findings, required = reading.findings, [wanted for wanted in fields if wanted.required]
    stated = {name for name, one in findings.items() if not isinstance(one, Doubt) or one.labelled}
    is_note = bool(_COVERING_NOTE.search(reading.file.path))
    if is_note and any(wanted.type != "date" for wanted in required):
        stated -= {wanted.name for wanted in fields if wanted.type == "date"}
    if reading.unread and not (stated and all(wanted.name in stated for wanted in required)):
        reason = f"{reading.named} {' It '.join(reading.unread[:3])}"
        return replace(reading, status="review", reason=reason, readable=False)
    # An export's title may name a week, which does not make it that week's report.
    if reading.tables and stated.isdisjoint(wanted.name for wanted in required or fields):
        rows = sum(table.rows for table in reading.tables)
        reason = f"{reading.named} is a raw table of {rows:,} rows, and states none of the values."
        return replace(reading, status="unused", reason=reason, findings={})
    if not stated:
        reason = f"{reading.named} states none of the values that were looked for."
        return replace(
            reading, status="unused", reason=reason, findings={} if is_note else findings
        )
    faults = [
        found.reason
        if isinstance(found, Doubt)
        else f"gives no {spoken(wanted)}. {how_to_state(wanted)}"
        for wanted in required
        if isinstance(found := findings.get(wanted.name), Doubt | None)
    ]
    reason = f"{reading.named} {' It '.join(dict.fromkeys(faults))}" if faults else ""
    return replace(reading, status="review" if faults else "read", reason=reason)

"""Faults as the review screen takes them: with the values in question, and what may be accepted."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date

from dabhand_kit.figures import Document
from dabhand_kit.script import Flag
from folder import MISSING_WEEK, gap_check
from weeks import COUNTS, MORE_ESCALATIONS, Fault, called, ending_of, has_more_escalations


def flags_for(faults: Sequence[Fault], documents: Sequence[Document]) -> list[Flag]:
    """A document's own faults are told as one. A reason that files share is told apart."""
    faults = list(dict.fromkeys(faults))
    shared = Counter(reason for _, reason in faults)
    flags, own = [], defaultdict(list)
    for file, reason in faults:
        in_file = [n for n, one in enumerate(documents) if one.file == file]
        meant = [n for n in in_file if f"({documents[n].part})" in reason] or in_file
        if not meant:
            day = date.fromisoformat(file.removeprefix(MISSING_WEEK))
            flags.append(Flag(file, reason, check=gap_check(day)))
        elif shared[reason] > 1 or len(meant) > 1:
            flags.append(Flag(file, reason))
        else:
            own[meant[0]].append(reason)
    flags += [_flag(documents[n], reasons) for n, reasons in own.items()]
    return sorted(flags, key=lambda flag: flag.file)


def _flag(document: Document, reasons: Sequence[str]) -> Flag:
    reason = " ".join(reasons).replace(f". {called(document)} ", ". It ")
    counts = {name: document.values.get(name) for name in COUNTS}
    wrong = [name for name, one in counts.items() if one is None or one < 0 or one.value % 1]
    fields = [*["week_ending"] * (ending_of(document) is None), *wrong]
    if not fields and has_more_escalations(document):
        return Flag(document.file, reason, document.part, list(COUNTS), MORE_ESCALATIONS)
    return Flag(document.file, reason, document.part, fields)

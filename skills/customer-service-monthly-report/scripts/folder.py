"""The documents that were read, by the week that each is about, less what a person left out."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path, PurePosixPath

from dabhand_kit.figures import Document
from dabhand_kit.values import Unreadable
from dabhand_kit.word.filling import DIGEST
from dabhand_kit.word.package import Package
from dabhand_kit.wording import as_file_name
from months import Month, spelled
from names import shown
from weeks import ending_of, ending_set_aside, speaks_of_counts

_TITLES = (shown.title, "Customer service report")
"""Those made before it was customised have the usual one."""
_OWN_NAME = re.compile(
    f"({'|'.join(re.escape(as_file_name(title)) for title in _TITLES)}), "
    r"[A-Z][a-z]+( \d{4}| (and|to) \w+)+( ?\(\d+\))?\.docx"
)
MISSING_WEEK = "week ending "
"""With a date after it, this stands in review for the file that is not there."""


class Folder:
    def __init__(self, documents: Sequence[Document], leave_out: Collection[str] = ()) -> None:
        """Raises `ValueError` for something to leave out that is neither a file nor a day."""
        meant = [one for name in leave_out if not _day(name) for one in _named(documents, name)]
        # Leaving out a copy would mean nothing if its original were still counted.
        copies = [d for d in meant if any(f"/{d.file}".endswith(f"/{n}") for n in leave_out)]
        originals = {document.copy_of for document in copies if document.copy_of}
        self.files_left_out = sorted({document.file for document in meant} | originals)
        self.documents = documents
        self.by_week: defaultdict[date, list[Document]] = defaultdict(list)
        self.undated: list[Document] = []
        self.own_reports: list[str] = []
        weeks_of_those = set()
        counting = {document.file for document in documents if speaks_of_counts(document)}
        for document in documents:
            ending = ending_of(document)
            if document.file in self.files_left_out:
                weeks_of_those.add(ending)
            elif document.left_out:
                weeks_of_those.add(ending_set_aside(document))
            elif _is_own_report(document):
                self.own_reports.append(document.file)
            elif document.status != "copy" and not _is_blank(document, counting):
                (self.by_week[ending] if ending else self.undated).append(document)
        # A week goes with the last file that gave it.
        self.days_left_out = {*map(_day, leave_out), *(weeks_of_those - self.reports.keys())}
        self._accepted = {check for document in documents for check in document.accepted}

    def is_left_out(self, ending: date) -> bool:
        """A gap that a person accepted stops being one when its report turns up."""
        is_accepted = ending not in self.reports and gap_check(ending) in self._accepted
        return is_accepted or ending in self.days_left_out

    @cached_property
    def reports(self) -> dict[date, list[Document]]:
        """Those with a word about the counts. A rota has a week's date too."""
        found = {day: [*filter(speaks_of_counts, docs)] for day, docs in self.by_week.items()}
        return {day: documents for day, documents in found.items() if documents}

    @property
    def months(self) -> list[Month]:
        return sorted({Month.of(ending) for ending in self.by_week})


def gap_check(ending: date) -> str:
    return f"that there is no report for the week ending {spelled(ending)}"


def _named(documents: Sequence[Document], name: str) -> list[Document]:
    exactly = [document for document in documents if document.file == name]
    if meant := exactly or [d for d in documents if f"/{name}/" in f"/{d.file}/"]:
        return meant
    raise ValueError(
        f"There is no file '{name}' to leave out. "
        "Give a file's name, or a week's last day as YYYY-MM-DD."
    )


def _is_blank(document: Document, counting: Collection[str]) -> bool:
    """A workbook may have a row ready for each week of the year."""
    return document.file in counting and not speaks_of_counts(document)


def _is_own_report(document: Document) -> bool:
    """People keep last month's report in the same folder, and send back one that they edited."""
    if not document.readable or _OWN_NAME.fullmatch(PurePosixPath(document.file).name):
        return document.readable
    try:
        package = Package(Path(document.file).read_bytes())
        return package.title in _TITLES and package.get_property(DIGEST) is not None
    except (OSError, Unreadable):
        return False


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text.removeprefix(MISSING_WEEK))
    except ValueError:
        return None

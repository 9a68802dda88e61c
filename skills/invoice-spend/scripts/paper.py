"""What an invoice shows with no label: what kind of paper it is, and whose."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Literal

from dabhand_kit.reading.document import Line, Unreadable
from dabhand_kit.reading.formats.archive import Allowance, entries
from dabhand_kit.reading.formats.read import read_document
from suppliers import LEGAL_FORM, key_of

Kind = Literal["invoice", "credit note", "other"]

_TITLES: dict[Kind, str] = {
    "credit note": "credit (?:note|memo|invoice)|gutschrift|stornorechnung|(?:facture d['’])?avoir"
    "|nota d[ei] cr[eé]dito|factura rectificativa|credit(?:nota|factuur)|kreditfaktura",
    "other": "quot(?:e|ation)|estimate|pro[ -]?forma(?: invoice)?|(?:purchase|sales) order"
    "|order confirmation|(?:account )?statement(?: of account)?|delivery note|packing slip"
    "|remittance advice|(?:payment )?reminder|angebot|lieferschein|mahnung|auftragsbestätigung"
    "|devis|bon de (?:commande|livraison)|presupuesto|preventivo|offerte|spend from invoices",
    "invoice": "(?:(?:tax|vat|sales|copy|commercial) )?invoice|receipt|bill|rechnung|facture"
    "|factura|fatt?ura|factuur|faktura",
}
_NUMBERED = (
    r"(?:\W+(?:(?:n[or°º]?|number)\W*)?[\w/-]*\d[\w/.-]*)?"
    r"(?:\s*(?:[-–—(,]|(?:vom|du|del?|dated)\b).*)?"
)
_ADDRESSEE = re.compile(
    r"\W*(?:(?:bill(?:ed)?|invoice|sold|ship|deliver) to\b|(?:to|an|aan|customer|client|cliente"
    r"|kunde|klant|attn)\s*(?::|$)|rechnung an|facturé à|facturar a|spett)",
    re.IGNORECASE,
)
_SENDER = re.compile(r"\W*(?:(?:bill |invoice )?from|von|de|van)\s*(?::\s*(?P<name>.*))?", re.I)
_NAME = re.compile(r"(?!\d+\s|page\b)[^:@]*[^\W\d_]{2}[^:@]*", re.IGNORECASE)
_ADDRESS = re.compile(r"(?=.*\d)(?=.*[^\W\d_]{3})[^:|£$€]+")
_TOP, _MOST_WORDS = 20, 7


class Paper:
    def __init__(self, lines: Sequence[Line]) -> None:
        attached = [line for line in lines if re.match(r"attachment .*, ", line.locator)]
        # Whoever sent a message may only be passing an invoice on.
        own = attached or [line for line in lines if line.locator != "header"]
        own = [line for line in own if not line.locator.endswith(f"sheet {line.text}")]
        self.text = "\n".join(line.text for line in own)
        self._top = [[c.strip() for c in line.cells or [line.text]] for line in own[:_TOP]]

    @classmethod
    def of(cls, file: str) -> "Paper":
        """Blank, if it cannot be opened: what is then missing goes to review."""
        try:
            return cls(read_document(_content(Path(file)), file).lines)
        except (OSError, KeyError, Unreadable):
            return cls([])

    @property
    def kind(self) -> Kind | None:
        """By its first title. A row of many cells is a table's, where "Invoice" heads a column."""
        rows = (row for row in self._top if sum(map(bool, row)) <= 2)
        return next((kind for row in rows for cell in row if (kind := _split(cell)[1])), None)

    @property
    def supplier(self) -> str | None:
        """The name after "From", or else the business at the very top, above its customer."""
        for row, below in zip(self._top, [*self._top[1:], []], strict=False):
            for at, cell in enumerate(row):
                if sender := _SENDER.fullmatch(cell):
                    beside = [c for c in row[at + 1 : at + 2] if not _ADDRESSEE.match(c)]
                    name = sender["name"] or next(filter(None, [*beside, *below[at : at + 1]]), "")
                    if _is_name(name := _first_part(name)):
                        return name
        cells = [rest for row in self._top for cell in row if (rest := _split(cell)[0])]
        if not cells or _ADDRESSEE.match(cells[0]) or not _is_name(name := _first_part(cells[0])):
            return None
        after = [cells[0].removeprefix(name), *cells[1:3]]
        # A customer's address may come first, for the envelope's window. A supplier's name recurs.
        if self._businesses() - {key_of(name)} and self.text.count(name) < 2:
            return None
        return name if LEGAL_FORM.search(name) or any(map(_ADDRESS.fullmatch, after)) else None

    def _businesses(self) -> set[str]:
        """Those that are named with their legal form, and not as the customer."""
        lines = [[cell.strip() for cell in line.split("|")] for line in self.text.splitlines()]
        return {
            key_of(name)
            for above, cells in pairwise([[], *lines])
            if not any(map(_ADDRESSEE.match, [*above, *cells]))
            for name in map(_first_part, cells)
            if _is_name(name) and LEGAL_FORM.search(name)
        }


def _split(cell: str) -> tuple[str, Kind | None]:
    """A PDF puts a name at the left and a title at the right on one line."""
    for kind, title in _TITLES.items():
        if re.fullmatch(rf"\W*(?:{title}){_NUMBERED}", cell, re.IGNORECASE):
            return "", kind
        for found in re.finditer(rf"\s(?:{title})$", cell, re.IGNORECASE):
            before, word = cell[: found.start()].strip(), found[0].strip()
            is_title = word.isupper() or (word[0].isupper() and LEGAL_FORM.search(before))
            if is_title and _is_name(before):
                return before, kind
    return cell, None


def _first_part(line: str) -> str:
    return re.split(r" [·•|–-] |, (?!(?:Inc|LLC|Ltd|S\.?[AL])\b)| <", line)[0].strip(" *")


def _is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and len(text.split()) <= _MOST_WORDS


def _content(path: Path) -> bytes:
    """A zip's member has the zip's path before its own."""
    if path.is_file():
        return path.read_bytes()
    for archive in path.parents:
        if archive.is_file() or archive.suffix.lower() == ".zip":
            return _members(archive)[path.relative_to(archive).as_posix()]
    raise FileNotFoundError(path)


@cache
def _members(archive: Path) -> dict[str, bytes]:
    return dict(entries(_content(archive), Allowance()))

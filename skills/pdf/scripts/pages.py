"""Merge PDFs and Word files, and choose, reorder, delete, rotate or split their pages."""

import argparse
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from pypdf import PdfReader, PdfWriter

import command
from dabhand_kit.script import finish
from forms.fields import keep_only_shown
from make import WORD_ENDINGS, make
from page_ranges import pages_in
from typesetting.press import Press

MOST_PARTS = 1000


@dataclass(frozen=True)
class Leaf:
    source: int
    page: int


def assemble(
    sources: Sequence[PdfReader], leaves: Sequence[Leaf], turns: dict[Leaf, int]
) -> PdfWriter:
    pdf = PdfWriter()
    for source, run in groupby(leaves, key=lambda leaf: leaf.source):
        pdf.append(sources[source], pages=[leaf.page for leaf in run])
    for leaf, page in zip(leaves, pdf.pages, strict=True):
        if leaf in turns:
            page.rotation = (sources[leaf.source].pages[leaf.page].rotation + turns[leaf]) % 360
    keep_only_shown(pdf)
    if len(sources) == 1 and (about := sources[0].metadata) and about.title:
        pdf.add_metadata({"/Title": about.title})
    # A page that was left out must not stay in the file unseen.
    return PdfWriter(clone_from=io.BytesIO(command.bytes_of(pdf)))


def _files_in(given: str) -> list[str]:
    """A folder's come in the order that a person expects: 9 before 10."""
    if not Path(given).is_dir():
        return [given]
    found = [str(f) for f in Path(given).iterdir() if f.suffix.lower() in (".pdf", *WORD_ENDINGS)]
    if not found:
        raise ValueError(f"The folder '{given}' has no PDF or Word file.")
    return sorted(found, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(20), name.lower()))


def _open(name: str, password: str, press: Press) -> PdfReader:
    if name.lower().endswith(WORD_ENDINGS):
        return PdfReader(io.BytesIO(command.bytes_of(make(name, press))))
    return command.open_pdf(name, password)


def _open_all(names: Sequence[str], password: str, press: Press) -> list[PdfReader]:
    sources = [_open(name, password, press) for name in names]
    forms = [source for source in sources if source.get_fields()]
    if len(forms) > 1:  # Fields of one name would all show one value.
        for number, form in enumerate(forms, 1):
            form.add_form_topname(f"form{number}")
    return sources


def _turns(rotations: Sequence[str], leaves: Sequence[Leaf]) -> dict[Leaf, int]:
    turns: dict[Leaf, int] = {}
    for rotation in rotations:
        ranges, _, degrees = rotation.rpartition(":")
        if degrees not in ("90", "180", "270", "-90"):
            raise ValueError("`rotate` is 90, 180 or 270 clockwise, or pages and that: 2,4:90.")
        turns |= {leaves[page]: int(degrees) for page in pages_in(ranges or None, len(leaves))}
    return turns


def _parts(leaves: Sequence[Leaf], split: str) -> list[Sequence[Leaf]]:
    if not split.isdigit():
        return [[leaves[n] for n in pages_in(part, len(leaves))] for part in split.split(",")]
    if not (size := int(split)) or len(leaves) > size * MOST_PARTS:
        raise ValueError(f"`split` must give from 1 to {MOST_PARTS:,} files.")
    return [leaves[start : start + size] for start in range(0, len(leaves), size)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--to", required=True)
    for option in ("keep", "delete", "split"):
        parser.add_argument(f"--{option}")
    parser.add_argument("--rotate", action="append", default=[])
    parser.add_argument("--password", default="")
    given = parser.parse_args()
    with command.explaining():
        given.sources = [file for name in given.sources for file in _files_in(name)]
        path, press = command.target(given.to, given.sources), Press()
        sources = _open_all(given.sources, given.password, press)
        every = [Leaf(n, page) for n, one in enumerate(sources) for page in range(len(one.pages))]
        deleted = set(pages_in(given.delete, len(every)) if given.delete else ())
        leaves = [every[n] for n in pages_in(given.keep, len(every)) if n not in deleted]
        if not leaves:
            raise ValueError("That would leave no page. Keep at least one.")
        turns = _turns(given.rotate, every)
        if turns and turns.keys().isdisjoint(leaves):
            raise ValueError(
                "`rotate` names only pages that are left out. Count as in the original."
            )
        notes = press.notes + [
            n for pair in zip(given.sources, sources, strict=True) for n in command.cautions(*pair)
        ]
        if not given.split:
            command.save(assemble(sources, leaves, turns), path, "Arranged the pages", notes)
        parts = _parts(leaves, given.split)
        names = [
            f"{path.with_suffix('')}-{n:0{len(str(len(parts)))}}.pdf"
            for n in range(1, len(parts) + 1)
        ]
        for name, part in zip(
            [command.target(n, given.sources) for n in names], parts, strict=True
        ):
            name.write_bytes(command.bytes_of(assemble(sources, part, turns)))
        finish({"pdfs": names, "tell_user": notes}, did=f"Split the PDF into {len(names)}")


if __name__ == "__main__":
    main()

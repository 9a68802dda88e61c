"""Read PDFs into one CSV. Each argument is a PDF, or a folder to search."""

import hashlib
import multiprocessing
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from multiprocessing.connection import Connection
from pathlib import Path

import sheet
from contents import Contents, read
from dabhand_kit.script import finish

CSV = "pdf-contents.csv"
MOST_FILES = 1000

_SECONDS_FOR_ONE, _SECONDS_FOR_ALL = 150, 280
_MOST_PROBLEMS_TOLD = 3


def find(names: Iterable[str]) -> list[Path]:
    found: set[Path] = set()
    for place in map(Path, names):
        if not place.exists():
            sys.exit(f"There is no '{place}'. Call choose_files first, and pass what it gives.")
        found |= set(filter(_is_wanted, _files_in(place))) if place.is_dir() else {place}
    # The shorter name comes first, so that "a (1).pdf" is the copy and "a.pdf" the original.
    return sorted(found, key=lambda path: (len(path.parts), len(path.name), str(path)))


def _files_in(folder: Path) -> Iterator[Path]:
    """The working folder stands for what was attached, which the drive's files are not."""
    for path in folder.rglob("*"):
        if path.is_file() and (folder.parts or path.parts[0] != "drive"):
            yield path


def _is_wanted(path: Path) -> bool:
    is_clutter = any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
    return path.suffix.lower() == ".pdf" and not is_clutter


def read_all(paths: Sequence[Path]) -> list[Contents]:
    deadline = time.monotonic() + _SECONDS_FOR_ALL
    originals: dict[bytes, Contents] = {}
    files = []
    for path in paths:
        content = path.read_bytes()
        original = originals.get(digest := hashlib.sha256(content).digest())
        if original and not original.failure:
            files.append(Contents(str(path), copy_of=original.file))
            continue
        originals[digest] = _read_apart(str(path), content, deadline - time.monotonic())
        files.append(originals[digest])
    return sorted(files, key=lambda contents: contents.file.casefold())


def _read_apart(file: str, content: bytes, seconds_left: float) -> Contents:
    """In a process of its own, so that a file which hangs or crashes the reader costs no other."""
    if seconds_left <= 0:
        return Contents(file, failure="was not reached in time. Process fewer files at once.")
    context = multiprocessing.get_context("fork")
    answers, answer = context.Pipe(duplex=False)
    reader = context.Process(target=_answer, args=(answer, file, content))
    reader.start()
    answer.close()
    try:
        if not answers.poll(min(seconds_left, _SECONDS_FOR_ONE)):
            return Contents(file, failure="took too long to read. Split it, or process it alone.")
        contents: Contents = answers.recv()
        return contents
    except EOFError:
        return Contents(file, failure="is damaged, or too large to read. Save or split it again.")
    finally:
        reader.kill()
        reader.join()
        answers.close()


def _answer(answer: Connection, file: str, content: bytes) -> None:
    answer.send(read(file, content))


def reason(contents: Contents) -> str:
    if contents.failure:
        return f"'{contents.file}' {contents.failure}"
    told, more = contents.problems[:_MOST_PROBLEMS_TOLD], contents.problems[_MOST_PROBLEMS_TOLD:]
    rest = f"; and {len(more):,} more, marked in the CSV" if more else ""
    return f"'{contents.file}', {'; '.join(told)[:600]}{rest}. Check it against the PDF."


def summary(files: Sequence[Contents]) -> str:
    statuses = Counter(contents.status for contents in files)
    pages, tables = sum(one.pages for one in files), sum(one.tables for one in files)
    sentences = [
        f"Read {statuses['ok'] + statuses['review']:,} of {_counted(len(files), 'PDF')}: "
        f"{_counted(pages, 'page')} and {_counted(tables, 'table')}."
    ]
    for status, words in (
        ("failed", "Could not be read"),
        ("review", "Read, with something to check"),
        ("copy", "Left out as a copy of another"),
    ):
        sentences += [f"{words}: {statuses[status]:,}."] * bool(statuses[status])
    return " ".join(sentences)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def main() -> None:
    paths = find(sys.argv[1:] or ["."])
    if not paths:
        sys.exit("There is no PDF there. Attach some, or name a drive folder that has them.")
    if len(paths) > MOST_FILES:
        sys.exit(f"There are {len(paths):,} PDFs, and {MOST_FILES:,} is the most. Choose fewer.")
    files = read_all(paths)
    Path(CSV).write_bytes(sheet.write(files))
    listed = [
        {"file": one.file, "status": one.status, "pages": one.pages, "tables": one.tables}
        for one in files
    ]
    finish(
        {"csv": CSV, "summary": summary(files), "files": listed},
        did=f"Checked {_counted(len(files), 'PDF')}",
        review=[(one.file, reason(one)) for one in files if one.status in ("failed", "review")],
        # The CSV of the others is still to be saved and handed over.
        stop=False,
    )


if __name__ == "__main__":
    main()

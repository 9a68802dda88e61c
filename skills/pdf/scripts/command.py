"""What every script here does: open a PDF, save one, and explain a refusal."""

import io
import logging
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from pypdf import PdfReader, PdfWriter
from pypdf.errors import PyPdfError

from dabhand_kit.pdf.opening import pdf_within
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats import refusals
from dabhand_kit.script import finish

# It reports each slip that it has worked round, and those are no concern of the user's.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


@contextmanager
def explaining() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        sys.exit(str(error))
    except PyPdfError as error:
        sys.exit(f"A PDF is damaged inside ({error}). Save or download it again.")


def content_of(name: str) -> bytes:
    if not Path(name).is_file():
        raise ValueError(
            f"There is no file '{name}'. For one on the drive, call choose_files first."
        )
    return Path(name).read_bytes()


def open_pdf(name: str, password: str = "") -> PdfReader:
    try:
        content = pdf_within(content_of(name))
        return _opened(content, password)
    except Unreadable as error:
        raise ValueError(f"'{name}' {error}") from None


def _opened(content: bytes, password: str) -> PdfReader:
    # pypdf would make what it could of the start, and lose the later pages without a word.
    if b"%%EOF" not in content.rstrip(b"\0 \r\n")[-2048:]:
        raise refusals.damaged()
    try:
        reader = PdfReader(io.BytesIO(content))
        is_open = not reader.is_encrypted or reader.decrypt("") or reader.decrypt(password)
        count = len(reader.pages) if is_open else 0
    except Exception:
        raise refusals.damaged() from None
    if not is_open:
        if password:
            raise Unreadable("does not open with that password. Ask the user for it again.")
        raise Unreadable(
            "is protected by a password. Ask the user for it, and give it as `password`."
        )
    if not count:
        raise Unreadable("has no pages. Save or download it again.")
    return reader


def bytes_of(pdf: PdfWriter) -> bytes:
    content = io.BytesIO()
    pdf.write(content)
    return content.getvalue()


def cautions(name: str, reader: PdfReader) -> list[str]:
    """What any change to this file costs."""
    notes = [f"'{name}' was protected, and the new PDF is not."] if reader.is_encrypted else []
    fields = (reader.get_fields() or {}).values()
    if any(field.get("/FT") == "/Sig" and field.get("/V") for field in fields):
        notes.append(
            f"'{name}' was digitally signed, and the signature does not hold for the copy."
        )
    return notes


def target(name: str, sources: Sequence[str]) -> Path:
    if not name.lower().endswith(".pdf"):
        raise ValueError(f"The new file's name must end in .pdf, and '{name}' does not.")
    if any(Path(name).resolve() == Path(source).resolve() for source in sources):
        raise ValueError(f"The new file would replace '{name}'. Give it another name.")
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    return Path(name)


def save(pdf: PdfWriter, path: Path, did: str, notes: Sequence[str], **more: Any) -> NoReturn:
    path.write_bytes(bytes_of(pdf))
    finish({"pdf": str(path), "pages": len(pdf.pages), "tell_user": notes, **more}, did=did)

"""What tells one edition of the readers from the next, so that an upgrade reads afresh."""

import hashlib
import site
from functools import cache
from pathlib import Path

import dabhand_kit


def edition(sandbox_image: str) -> list[str]:
    """Their code, and the libraries that are installed now: OCR may come while a server runs."""
    found = (Path(folder).glob("*.dist-info") for folder in site.getsitepackages())
    return [_code(), sandbox_image, *sorted(library.name for each in found for library in each)]


@cache
def _code() -> str:
    kit, own = Path(dabhand_kit.__file__).parent, Path(__file__).parent
    files = sorted([*kit.rglob("*.py"), *own.glob("*.py"), *own.glob("*.md")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()

"""Having the server read a file's table into the ledger."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from dabhand_kit import host
from dabhand_kit.ledger.tables import Table, as_list, tell


def table(
    path: str | Path | Sequence[str | Path],
    *,
    sheet: str | Sequence[str] | None = None,
    text: Sequence[str] = (),
    decimal_mark: Literal[".", ","] | None = None,
    month_first: bool | None = None,
) -> Table:
    """The table in a file. Several files, a folder, a zip or several sheets make one table."""
    found, about = opened(
        [path] if isinstance(path, str | Path) else path,
        sheets=[None] if sheet is None else as_list(sheet),
        text=as_list(text),
        decimal_mark=decimal_mark,
        month_first=month_first,
    )
    tell(about["notes"])
    return found


def opened(paths: Sequence[str | Path], **options: Any) -> tuple[Table, dict[str, Any]]:
    """With all that the server says about it."""
    files = {_relative(path): _hash_of(path) for path in map(Path, paths)}
    about = host.ask("tables.open", files=files, **options)
    columns = {name: ["column", name] for name in about["columns"]}
    return Table(about["ids"], columns, about["description"]), about


def _relative(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _hash_of(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

"""Files between this machine's folders and a conversation."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from itertools import count
from pathlib import Path
from urllib.parse import quote

from dabhand.cli.client import Client
from dabhand.cli.reply import WrongUsage
from dabhand_kit.clutter import is_clutter


def upload(client: Client, conversation: str, sources: Sequence[Path]) -> None:
    attach(client, conversation, named_files(sources))


def attach(client: Client, conversation: str, files: Mapping[str, Path | bytes]) -> None:
    for path, file in files.items():
        with file.open("rb") if isinstance(file, Path) else BytesIO(file) as content:
            address = f"{conversation}/files/{quote(os.fsencode(path))}"
            client.request("PUT", address, content=content)


def named_files(sources: Sequence[Path]) -> dict[str, Path]:
    """One folder's files keep their paths within it. Of several, each keeps its name too."""
    named: dict[str, Path] = {}
    for source in (Path(os.path.abspath(source)) for source in sources):  # noqa: PTH100
        top = source if source.is_dir() and len(sources) == 1 else source.parent
        for file in _files_in(source) if source.is_dir() else [source]:
            path = re.sub(r"[\x00-\x1f\\]", "_", file.relative_to(top).as_posix())
            if named.setdefault(path, file) != file:
                raise WrongUsage(f"{named[path]} and {file} would have one name. Rename one.")
    return {path: file for path, file in named.items() if not is_clutter(path)}


def download(client: Client, run: str, folder: Path) -> list[str]:
    """Save what a run handed over."""
    saved = []
    for delivery in client.get(f"/runs/{run}/files"):
        content = client.request("GET", f"/deliveries/{delivery['id']}").content
        saved.append(save(content, folder / Path(delivery["name"]).name))
    return saved


def save(content: bytes, wanted: Path) -> str:
    """A different file of the same name is left as it is, and this one is numbered."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    target = first = wanted.parent.resolve() / wanted.name
    for number in count(2):
        if not target.exists() or (target.is_file() and target.read_bytes() == content):
            break
        target = first.with_stem(f"{first.stem} ({number})")
    target.write_bytes(content)
    return str(target)


def _files_in(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Links are followed, but not round in a circle."""
    if folder.resolve() not in above:
        for entry in sorted(folder.iterdir()):
            if entry.is_dir() and not entry.name.startswith("."):
                yield from _files_in(entry, above | {folder.resolve()})
            elif entry.is_file():
                yield entry

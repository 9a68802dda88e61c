"""What each file points to, worked out once however many skills use it."""

from dataclasses import dataclass
from itertools import islice
from pathlib import PurePosixPath

from dabhand.sandbox.protocol import MB
from dabhand.skills.intake.archives.tree import File
from dabhand.skills.intake.limits import Meter
from dabhand.skills.intake.reach.expressions import worked_out
from dabhand.skills.intake.reach.mentions import (
    PLUGIN_ROOT,
    Mention,
    climbing,
    joined,
    modules,
    neighbours,
)
from dabhand.text import decode

_SCRIPTS = {".py", ".js", ".mjs", ".cjs", ".ts", ".sh", ".bash", ".zsh", ".ps1", ".rb", ".pl"}
_DOCUMENTS = {".md", ".mdx", ".markdown", ".txt", ".rst", ".html", ".css", ".skill"}
_SETTINGS = {".json", ".yaml", ".yml", ".toml", ".cfg", ".ini"}
_MOST_BYTES = 2 * MB
_MOST_MENTIONS = 2000
_BESIDE_A_SCRIPT = [
    Mention((name,)) for name in ("requirements.txt", "package.json", "__init__.py")
]


@dataclass(frozen=True)
class Pointers:
    is_script: bool
    paths: list[Mention]
    modules: list[Mention]


class PointerReader:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._known: dict[tuple[File, bool], Pointers] = {}

    def of(self, file: File, is_outside: bool) -> Pointers:
        """A file outside the skill needs its neighbours too. One inside already has them."""
        if (file, is_outside) not in self._known:
            self._known[file, is_outside] = _read(file, is_outside, self._meter)
        return self._known[file, is_outside]


def _read(file: File, is_outside: bool, meter: Meter) -> Pointers:
    ending = PurePosixPath(file.path).suffix.lower()
    is_script = ending in _SCRIPTS or file.stored.head(2) == b"#!"
    is_text = is_script or ending in _DOCUMENTS or ending in _SETTINGS
    if not is_text or file.stored.size > _MOST_BYTES or "node_modules/" in file.path:
        return Pointers(is_script, [], [])
    text = decode(file.stored.read())
    sources = [climbing(text, is_script)] if "../" in text or "..\\" in text else []
    if is_script or PLUGIN_ROOT in text:
        sources += [worked_out(text), joined(text)]
    if is_outside:
        sources += [neighbours(text), iter(_BESIDE_A_SCRIPT if is_script else [])]
    paths = [one for source in sources for one in islice(source, _MOST_MENTIONS)]
    imported = list(islice(modules(text), _MOST_MENTIONS)) if is_script else []
    meter.add(len(paths) + len(imported))
    return Pointers(is_script, list(dict.fromkeys(paths)), list(dict.fromkeys(imported)))

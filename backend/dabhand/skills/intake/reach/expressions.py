"""Paths that a script works out from its own place, or from its plugin's.

ROOT = Path(__file__).resolve().parents[2]      ROOT / "common" / "rates.csv"
DIR="$(cd "$(dirname "$0")/.." && pwd)"         "$DIR/../common/rates.csv"
"""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from dabhand.skills.intake.reach.mentions import PATH, PLUGIN_ROOT, Mention, spellings_of


class _Place(NamedTuple):
    path: str
    is_from_plugin: bool = False


_ITSELF, _ITS_FOLDER = _Place("\0"), _Place(".")  # Its name is not known here, and is no file's.
_STARTS = {
    **dict.fromkeys(("__file__", "argv[0", "__filename", "import.meta.filename"), _ITSELF),
    **dict.fromkeys(("import.meta.url", "$0", "${0", "BASH_SOURCE[0", "BASH_SOURCE"), _ITSELF),
    **dict.fromkeys(("__dirname", "import.meta.dirname", "PSScriptRoot"), _ITS_FOLDER),
    PLUGIN_ROOT: _Place(".", is_from_plugin=True),
}
_WORD = re.compile(r"import\.meta\.\w+|\$\{?0|(?:BASH_SOURCE|argv)\[0|\w+")
_STEP = re.compile(
    r"\s{0,40}(?:\.parents\[(?P<parents>\d)\]|(?P<parent>\.parent\b|,\s{0,40}os(?:\.path)?\.pardir)"
    r"|(?:[/,+]|\.joinpath\()\s{0,40}(?P<quote>[\"'])(?P<quoted>[^\"'\n]{1,200})(?P=quote)"
    r"|\.(?:resolve|absolute)\(\)|,?\s{0,40}\))"
    rf"|(?P<bare>/{PATH}{{1,300}})|(?P<trimmed>%/\*)|:-[^}}\n]{{0,80}}|[]}}\"']"
)
_STATEMENT_END = re.compile(r"(?<![(,])\n|;")
_ASSIGNED = re.compile(r"(\w{1,60})(?:: ?\w{1,30})? ?=(?!=)")
_MOST_STEPS = 24


def worked_out(text: str) -> Iterator[Mention]:
    if not any(start in text for start in _STARTS):
        return
    known = dict(_STARTS)
    for word in _WORD.finditer(text):
        if (start := known.get(word[0])) is None:
            continue
        before = _STATEMENT_END.split(text[max(0, word.start() - 200) : word.start()])[-1]
        assigned = _ASSIGNED.search(before)
        dirnames = len(re.findall(r"\bdirname\b", before))
        paths, end = _follow(posixpath.join(start.path, *[".."] * dirnames), text, word.end())
        if assigned and assigned[1] not in _STARTS and len(paths[-1]) < 1024:
            known[assigned[1]] = _Place(paths[-1], start.is_from_plugin)
        # In `open(ROOT / "a.csv", "r")` the path ends before the last quoted word.
        *earlier, path = paths
        spellings = (*spellings_of(path, text, end), *filter(_is_a_file, reversed(earlier)))
        needed = f"${{{PLUGIN_ROOT}}}/{path}" if start.is_from_plugin else path
        is_sure = _is_a_file(path) or (word[0] == PLUGIN_ROOT)
        yield Mention(spellings, start.is_from_plugin, needed.rstrip(".") if is_sure else None)


def _is_a_file(path: str) -> bool:
    return "." in path.rpartition("/")[2][1:-1] and " " not in path


def _follow(start: str, text: str, position: int) -> tuple[list[str], int]:
    """The path after each step, and where the last one that added to it ends."""
    paths, end = [posixpath.normpath(start)], len(text)
    for _ in range(_MOST_STEPS):
        if not (step := _STEP.match(text, position)):
            break
        position = step.end()
        ups = (
            int(step["parents"]) + 1 if step["parents"] else bool(step["parent"] or step["trimmed"])
        )
        if added := "../" * ups or step["quoted"] or step["bare"]:
            paths.append(posixpath.normpath(f"{paths[-1]}/{added}"))
            is_open = step["bare"] and not step["bare"].endswith("/")
            end = position if is_open else len(text)
    return paths, end

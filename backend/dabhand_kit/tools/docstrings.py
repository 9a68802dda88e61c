"""What a docstring says of a function, and of each argument, in any of the three usual styles."""

import re
from collections.abc import Collection

_SECTION = re.compile(
    r"^(?:Args|Arguments|Parameters):?\n(?:-+\n)?((?:.+(?:\n|\Z)|\n(?= ))*)", re.M
)
_SPHINX = re.compile(r"^:param (?:[^:\n]* )?(\w+):(.*(?:\n +.+)*)\n?|^:r?type\b.*\n?", re.M)
_ENTRY = re.compile(r"^( *)(\w+)(?:(?: \(.*?\))?:| :.*|$)(.*(?:\n\1 +.+)*)", re.M)


def read(docstring: str, names: Collection[str]) -> tuple[str, dict[str, str]]:
    told = _SPHINX.findall(docstring)
    for section in _SECTION.findall(docstring):
        told += [(name, text) for _, name, text in _ENTRY.findall(section)]
    rest = _SPHINX.sub("", _SECTION.sub("", docstring))
    by_name = {name: " ".join(text.split()) for name, text in told if name in names}
    return re.sub(r"\n{3,}", "\n\n", rest).strip(), by_name

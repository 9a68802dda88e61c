"""How a package may be named. The server holds a person's edits to the same rules."""

import re

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from dabhand_kit.packages import Index

MOST_PACKAGES = 300

_MOST_CHARACTERS = 300
_NODE = re.compile(
    r"((?:@[a-z0-9][\w.-]*/)?[a-z0-9][\w.-]*)(?:@(?!\.)([\w.^~<>=*|+ -]+))?", re.I | re.A
)
_FILES = (
    ".whl",
    ".zip",
    ".tar",
    ".gz",
    ".tgz",
    ".bz2",
    ".xz",
    ".tbz",
    ".txz",
    ".lz",
    ".tlz",
    ".lzma",
)
_EXAMPLES = {"pypi": "pyyaml or pyyaml>=6", "npm": "docx or docx@^9"}


def name_of(index: Index, requirement: str) -> str:
    """In one spelling. Raises `ValueError` for an address, a path or an option."""
    if len(requirement) <= _MOST_CHARACTERS and requirement.isprintable():
        name = _python_name(requirement) if index == "pypi" else _node_name(requirement)
        if name:
            return name
    raise ValueError(
        f"'{requirement[:80]}' is not the name of a package, with or without versions. "
        f"Write it like {_EXAMPLES[index]}"
    )


def _python_name(text: str) -> str | None:
    try:
        parsed = Requirement(text)
    except (InvalidRequirement, RecursionError):
        return None
    is_elsewhere = parsed.url or parsed.name.lower().endswith(_FILES)
    return None if is_elsewhere else canonicalize_name(parsed.name)


def _node_name(text: str) -> str | None:
    found = _NODE.fullmatch(text)
    return found[1] if found and not text.lower().endswith((".tgz", ".tar", ".gz")) else None

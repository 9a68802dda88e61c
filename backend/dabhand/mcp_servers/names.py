"""`SERVER__TOOL`, within the 64 letters, digits, hyphens and underscores that providers take."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable

from dabhand.errors import BadInput, Conflict

_MOST = 64
_MOST_OF_SERVER = 30


def check_name(server: str) -> None:
    is_path = server.startswith("/") or bool({".", ".."} & set(server.split("/")))
    if is_path or not (server.strip() and server.isprintable() and len(server) <= 100):
        raise BadInput("Give the server a name of up to 100 characters, such as 'calendar'.")


def require_distinct(server: str, others: Iterable[str]) -> None:
    for other in others:
        if other != server and prefix(other) == prefix(server):
            raise Conflict(f"The name '{server}' is too like '{other}'. Choose another.")


def prefix(server: str) -> str:
    """Its only double underscore is at its end, so two servers' tools can never share a name."""
    plain = re.sub(r"_+", "_", _plain(server)).strip("_-")
    if not plain[:1].isalpha():
        plain = f"mcp_{plain or _mark(server)}"
    if len(plain) > _MOST_OF_SERVER:
        plain = f"{plain[: _MOST_OF_SERVER - 7].rstrip('_')}_{_mark(server)}"
    return f"{plain}__"


def catalogue_names(server: str, tools: Collection[str]) -> dict[str, str]:
    """By each tool's own name. One that fits as it is never gives way to one that was changed."""
    start = prefix(server)
    uses = Counter(map(_plain, tools))
    names = {}
    for tool in tools:
        name = start + (plain := _plain(tool))
        is_clear = len(name) <= _MOST and (plain == tool or uses[plain] == 1)
        names[tool] = name if is_clear else f"{name[: _MOST - 7]}_{_mark(tool)}"
    return names


def _plain(name: str) -> str:
    letters = (one for one in unicodedata.normalize("NFKD", name) if not unicodedata.combining(one))
    return re.sub(r"[^A-Za-z0-9_-]", "_", "".join(letters))


def _mark(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:6]

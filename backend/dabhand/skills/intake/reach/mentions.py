"""The paths that a text names. It is searched, never parsed, so each is only a guess."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

PLUGIN_ROOT = "CLAUDE_PLUGIN_ROOT"
PATH = r"[\w@+%./-]"

_CLIMBING = re.compile(r"(?<![\w.])\.\.[/\\][\w@+%./\\-]{0,300}")
_JOINED = re.compile(r"""["']\.\.["']\)?(?:\s{0,40}[,/]\s{0,40}["'][^"'\n]{1,100}["']){1,12}""")
_UP_TO_A_QUOTE = re.compile(r"[ (&,][^\n\"'`)>]{0,200}")
_PLAIN = re.compile(rf"{PATH}+")
_IMPORT = re.compile(
    r"^[ \t]*+(?:from ++(?P<dots>\.{0,9}+)(?P<package>[\w.]{0,200}+) ++)?"
    r"import ++(?:\(\s{0,40})?(?P<names>[\w., ]{1,300})",
    re.MULTILINE,
)
_UNWRITTEN_ENDINGS = (".js", ".mjs", ".cjs", ".ts", ".json")


@dataclass(frozen=True)
class Mention:
    spellings: tuple[str, ...]
    """The first that is there is the one."""
    is_from_plugin: bool = False
    needed: str | None = None
    """What to call it in a warning, if it surely is a path."""


def climbing(text: str, is_script: bool) -> Iterator[Mention]:
    for found in _CLIMBING.finditer(text):
        # In a script, what stands before the slash may be anywhere.
        is_sure = not is_script or text[found.start() - 1] != "/"
        path = re.sub(r"\\+", "/", found[0])
        spellings = spellings_of(path, text, found.end())
        yield Mention(spellings, needed=path.rstrip(".") if is_sure else None)


def joined(text: str) -> Iterator[Mention]:
    """Such as `join(anywhere, "..", "common")`."""
    for found in _JOINED.finditer(text):
        yield Mention(("/".join(re.split("[\"']", found[0])[1::2]),))


def spellings_of(path: str, text: str, end: int) -> tuple[str, ...]:
    """`path` ends at `end` in `text`, unless it has spaces or a part that is filled in later."""
    if text[end : end + 1] in ("*", "{", "<", "$"):
        return (path.rpartition("/")[0],)
    longer = [path + rest[0]] if (rest := _UP_TO_A_QUOTE.match(text, end)) else []
    bare = path if path.endswith("..") else path.rstrip(".")
    endings = [bare + ending for ending in _UNWRITTEN_ENDINGS]
    return tuple(dict.fromkeys([*longer, bare, unquote(bare), *endings]))


def neighbours(text: str) -> Iterator[Mention]:
    """Files named from the text's own folder."""
    for word in dict.fromkeys(_PLAIN.findall(text)):
        path = word.strip("/").rstrip(".")
        if word.startswith("./") and path:
            yield Mention(spellings_of(path, "", 0))
        elif "." in path.rpartition("/")[2] and ".." not in path:
            yield Mention((unquote(path),))


def modules(text: str) -> Iterator[Mention]:
    """What Python imports, as paths from wherever it looks. A package comes whole."""
    for found in _IMPORT.finditer(text):
        up = "../" * (len(found["dots"] or ".") - 1)
        for name in found["names"].split(","):
            dotted = f"{found['package'] or ''}.{name.strip().partition(' ')[0]}"
            parts = list(filter(None, dotted.split(".")))[:8]
            paths = [up + "/".join(parts[:count]) for count in range(1, len(parts) + 1)]
            yield Mention(tuple(path + ending for path in paths for ending in (".py", "")))

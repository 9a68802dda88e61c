"""A value read as a person would read it, where YAML refuses it or takes it for something else."""

import re
from itertools import groupby

from dabhand.skills.front_matter.entries import QUOTES, Entry

_BLOCK = re.compile(r"([|>])[+-]?(?:[ \t]++|$)")
# A remark is set apart from the text before it. Any other # is text: "Fixes issue #12".
_REMARK = re.compile(r"(?:(?<=[.!?\s])|^)[ \t]#[ \t](?!of\b)")
_STOPS = (".", "!", "?")


def text_of(entry: Entry) -> str:
    first, more = entry.value, [line.strip() for line in entry.more if not _is_remark(line)]
    if block := _BLOCK.match(first):
        lines = [first[block.end() :], *more]
        return ("\n".join(lines) if block[1] == "|" else _folded(lines)).strip()
    if first[:1] in QUOTES:
        return unquoted(_folded([first.strip(), *more]))
    lines = [_apart(line)[0].strip() for line in (f" {first}", *more)]
    return unquoted(_folded([line for line in lines if not line.startswith("# ")]))


def is_misread(entry: Entry, value: object, aliases: set[str]) -> bool:
    """Whether YAML, though it accepts these sentences, drops or changes part of them."""
    first = entry.value
    if isinstance(value, dict) and any(" " in key for key in value):
        return True
    if first.startswith("&"):
        return first[1:].partition(" ")[0] not in aliases
    lines = [line.strip() for line in (first, *entry.more) if line.strip() and line[0] != "#"]
    if _BLOCK.match(first) or first.startswith("!!str ") or (lines and lines[0][0] in "\"'"):
        return False
    if first.startswith(("[", "{", "!", "“", "‘", "„", "”")) or re.match(r"#\S", first):
        return True
    return any(re.search(r"\s#", _apart(line)[0]) for line in lines)


def remark_in(entry: Entry) -> str:
    """The first that is left out of a plain text, and that might have been meant as part of it."""
    if entry.value.startswith((*QUOTES, "|", ">")):
        return ""
    return next(filter(None, (_apart(line.strip())[1] for line in (entry.value, *entry.more))), "")


def unquoted(text: str) -> str:
    """Quotes come off if they wrap it all, as those of `"a" or "b"` do not."""
    opening = text[:1]
    if not (closing := QUOTES.get(opening)):
        return text
    marks = f"[{opening}{closing}]"
    inside = text[1:]
    if inside.endswith((closing, opening)):
        inside = inside[:-1]
    elif opening in '"“' and inside.endswith(('"', "”")) and not re.search('["“”]', inside[:-1]):
        return inside[:-1]
    first_mark = re.search(rf"(?<![\w\\]){marks}|(?<!\\){marks}(?!\w)", inside.replace("''", ""))
    if first_mark and first_mark.string[: first_mark.start()][-1:] not in " ([":
        return text
    return inside.replace('\\"', '"') if opening == '"' else inside.replace("''", "'")


def _apart(line: str) -> tuple[str, str]:
    """Its text and its remark. A # that reads on as one more sentence begins no remark."""
    if not (found := _REMARK.search(line)):
        return line, ""
    text, remark = line[: found.start()], line[found.start() :].strip()
    reads_on = text.endswith(_STOPS) and remark.endswith(_STOPS)
    return (line, "") if reads_on else (text, remark)


def _is_remark(line: str) -> bool:
    return line.startswith("#") and not re.match(r"#\d", line)


def _folded(lines: list[str]) -> str:
    paragraphs = (" ".join(group) for is_text, group in groupby(lines, bool) if is_text)
    return "\n".join(paragraphs)

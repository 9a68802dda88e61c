"""Finding where the front matter begins and ends."""

import re
from dataclasses import dataclass
from itertools import islice

from dabhand.skills.front_matter.entries import entries_of, entry_at
from dabhand.skills.front_matter.spelling import is_harmless, usual
from dabhand.skills.skill import BrokenSkill
from dabhand.skills.strict_yaml import NotYaml, Parser, too_much

MOST_LINES = 5_000
_UNSEEN = " \t\xa0\ufeff\u200b\u200e\u2060"
_CLOSING = re.compile(r"(?:---|\.\.\.)[ \t]*")
_DASHES = re.compile(r"(?:-{2,}+|[-–]*+[–—][-–—]*+)[ \t]*+(?:yaml|#.*)?")
_CODE_FENCE = re.compile(r"(`{3,}+|~{3,}+)[ \t]*+[\w.-]*+")
_HEADING = re.compile(r"#{1,6} ")


@dataclass(frozen=True)
class Parts:
    source: str
    first_line: int
    body: str
    repairs: list[str]
    is_end_guessed: bool


def no_front_matter() -> BrokenSkill:
    return BrokenSkill(
        "It has no front matter. It must begin with a `name` and a `description`, "
        "between two lines of ---."
    )


def parts_of(text: str) -> Parts:
    lines = text.split("\n", MOST_LINES)
    start, fence, repairs = _opening(lines)
    end, is_guessed = _end(lines, start)
    source, rest = "\n".join([*lines[start:end], ""]), lines[end:]
    is_plainly_fenced = not any(map(_bare, lines[: max(start - 1, 0)]))
    if rest and _is_closing(rest[0], lines[start]):
        if not _CLOSING.fullmatch(rest.pop(0)):
            repairs.append("The line that ends its front matter was read as ---.")
    elif start and _is_dashes(lines[start - 1]):
        repairs.append(f"No --- ends its front matter, so it was taken to end at line {end}.")
        is_plainly_fenced = False
    elif not (fence and rest and rest[0].strip() == fence):
        raise no_front_matter()
    if not (is_plainly_fenced or _names_a_skill(source)):
        raise no_front_matter()  # The dashes were only a rule.
    body = "\n".join(rest).strip()
    if fence:  # It closes after the front matter, or after the whole file.
        is_short = body.partition("\n")[0].strip() == fence
        body = (body.removeprefix(fence) if is_short else body.removesuffix(fence)).strip()
    return Parts(source, start + 1, body, repairs, is_guessed)


def _opening(lines: list[str]) -> tuple[int, str, list[str]]:
    """The first line of the keys, any code fence that is open there, and the repairs."""
    fence, is_in_comment = "", False
    for number, line in enumerate(map(_bare, lines[:MOST_LINES])):
        if is_in_comment or line.startswith("<!--"):
            is_in_comment = "-->" not in line
        elif found := _CODE_FENCE.fullmatch(line):
            fence = found[1]
        elif _is_dashes(line):
            if _is_doubled(lines[number + 1 : number + 3]):
                continue
            return number + 1, fence, _strays(lines[: number + 1], fence)
        elif (entry := entry_at(line)) and usual(entry.key) in ("name", "description"):
            return number, fence, ["No --- begins its front matter. It was read all the same."]
        elif line and not line.startswith(("#", "//")):
            break
    raise no_front_matter()


def _strays(lines: list[str], fence: str) -> list[str]:
    if fence:
        return ["The code fence round it was passed over."]
    if len(lines) > 1:
        return [f"What stands before its front matter, at line {len(lines)}, was passed over."]
    return [] if lines[0].rstrip(" \t") == "---" else ["Its first line was read as ---."]


def _end(lines: list[str], start: int) -> tuple[int, bool]:
    """The line after the keys, and whether that is a guess."""
    last = min(len(lines), MOST_LINES)
    # The second is for a description that holds a line of --- within its quotes.
    closings = list(islice((n for n in range(start, last) if _is_a_rule(lines[n])), 2))
    for closing in closings:
        source = "\n".join(lines[start:closing])
        if closing != closings[0]:
            source = source.replace(f"\n{lines[closings[0]]}\n", "\n ---\n")
        if _is_mapping(source):
            return closing, False
        entries = entries_of(source)[1]
        if not (entries and entries[-1].is_open):
            break
    limit = closings[0] if closings else last
    for number in range(start, limit):
        if _is_closing(lines[number], lines[start]):
            return number, True
        if _begins_the_body(lines, number, limit, bool(closings)):
            return number, True
    if limit == MOST_LINES:
        raise too_much(f"is longer than {MOST_LINES:,} lines")
    return limit, True


def _begins_the_body(lines: list[str], number: int, limit: int, is_closed: bool) -> bool:
    line = lines[number]
    if not line or line[0] in _UNSEEN:
        return False
    if line.startswith(("```", "~~~")):
        return True
    entry, follows_a_gap = entry_at(line), not lines[number - 1].strip()
    if not is_closed:
        is_ours = entry is not None and is_harmless(entry.key)
        return not is_ours and (follows_a_gap or not (entry or line.startswith("- ")))
    # A later --- may be a rule in the body. A heading has prose under it, and a comment has keys.
    if not _HEADING.match(line):
        return follows_a_gap and line[0].isalpha() and not entry and not lines[limit - 1].strip()
    under = next((one for one in lines[number + 1 : min(number + 9, limit)] if one.strip()), " ")
    return (
        under[0] not in f"#{_UNSEEN}" and not entry_at(under) and (follows_a_gap or under[0] != "-")
    )


def _is_a_rule(line: str) -> bool:
    return line[:1] in "-." and bool(_CLOSING.fullmatch(line))


def _is_mapping(source: str) -> bool:
    try:
        return isinstance(Parser().read(f"{source}\n"), dict)
    except NotYaml:
        return False


def _names_a_skill(source: str) -> bool:
    return any(usual(entry.key) in ("name", "description") for entry in entries_of(source)[1])


def _is_doubled(following: list[str]) -> bool:
    return len(following) == 2 and _is_dashes(following[0]) and _names_a_skill(following[1])


def _is_closing(line: str, first_line: str) -> bool:
    """Dashes that are indented under a key are part of its text."""
    indent, usual_indent = (len(one[:80]) - len(one[:80].lstrip()) for one in (line, first_line))
    return bool(_CLOSING.fullmatch(line)) or (_is_dashes(line) and indent <= usual_indent + 1)


def _is_dashes(line: str) -> bool:
    return bool(_DASHES.fullmatch(_bare(line)))


def _bare(line: str) -> str:
    return line.strip(_UNSEEN)

"""Reading a line that a directory tells people to copy. It is never run."""

import re
from dataclasses import dataclass

from dabhand.errors import BadInput

_MOST_CHARACTERS = 4000
_WORD = re.compile(r"\"([^\"\n]*)\"|'([^'\n]*)'|“([^”\n]*)”|(&&|[|;\n]|[^\s|;]+)")
_IN_FULL = re.compile(r"[a-z][a-z+]*://|[\w.-]+@[\w.-]+:|git(?:hub|lab):", re.IGNORECASE)
_SHORT = re.compile(r"\w[\w.:-]*/[\w.-]")
_VERBS = {"add", "install", "i", "clone", "add-skill", "import"}
_BREAKS = {"&&", "|", ";", "\n"}
_LISTS = {"--skill": "skills", "--skills": "skills", "-s": "skills", "--agent": "", "-a": ""}
_VALUES = {"--branch": "ref", "-b": "ref", "--ref": "ref", "--registry": "", "--dir": ""}


@dataclass(frozen=True)
class Pasted:
    source: str
    skills: tuple[str, ...]
    ref: str


def read_line(line: str) -> Pasted:
    """No error repeats the line, which may hold a token."""
    if len(line) > _MOST_CHARACTERS:
        raise BadInput("That is too long for an address. To import a text, save it as SKILL.md.")
    line = re.sub(r"```\w*\n|\\\r?\n|[`\u200b\ufeff]", " ", line).strip()
    if link := re.fullmatch(r"\[[^]]*]\((\S+)\)|<(\S+)>", line):
        line = link[1] or link[2]
    if re.match(r"https?://", line) and not re.search(r"\s-|\n", line):
        return Pasted(line, (), "")  # A browser may show a link with its spaces.
    words, options = _sorted([found[found.lastindex or 0] for found in _WORD.finditer(line)])
    after_verb = next((words[at + 1 :] for at, one in enumerate(words) if one in _VERBS), [])
    short = filter(_SHORT.match, after_verb or words[:1] or words)
    if not (source := next(filter(_IN_FULL.match, words), None) or next(short, None)):
        raise BadInput(_why_not(words))
    skills = [name for given in options["skills"] for name in given.split(",") if name]
    ref = "".join(options["ref"][-1:])
    if "marketplace" in words:
        skills += [one.partition("@")[0] for one in words if re.fullmatch(r"[\w.-]+@[\w.-]+", one)]
        source = source if _IN_FULL.match(source) else source.replace("@", "#")
    elif words[:2] == ["gh", "skill"]:
        skills += [one.partition("@")[0] for one in after_verb[1:2] if one not in _BREAKS]
    return Pasted(source, () if "*" in skills else tuple(skills), ref)


def _sorted(given: list[str]) -> tuple[list[str], dict[str, list[str]]]:
    """The plain words, and the values of the options that matter here."""
    words: list[str] = []
    options: dict[str, list[str]] = {"skills": [], "ref": [], "": []}
    flag = ""
    for word in given:
        if word.startswith(("-", "—", "–")):
            flag, _, word = re.sub("^[—–]", "--", word).partition("=")
        elif word in _BREAKS or word == "#":
            flag = ""
        if not word or (word in ("$", "%", ">", "❯") and not words):
            continue
        if flag in _VALUES:
            options[_VALUES[flag]].append(word)
            flag = ""
        elif flag in _LISTS and not (_IN_FULL.match(word) or _SHORT.match(word)):
            options[_LISTS[flag]].append(word)
        else:
            words.append(word)
            flag = ""
    return words, options


def _why_not(words: list[str]) -> str:
    if {"/plugin", "plugin"} & set(words):
        return (
            "That line names a plugin, but not where it is kept. Paste the line that begins "
            "/plugin marketplace add, or the address of its repository."
        )
    return (
        "There is no address in that. Paste a link, an owner/repo on GitHub, or a line such as "
        "npx skills add owner/repo. A file or folder on your computer is imported by dropping it."
    )

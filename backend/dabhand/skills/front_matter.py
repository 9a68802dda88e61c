"""Reading a SKILL.md."""

import re
import unicodedata
from typing import Any

import yaml
from pydantic import ValidationError

from dabhand.skills.declaration import Declaration
from dabhand.skills.skill import BrokenSkill, Skill
from dabhand.skills.slips import in_words, misspelt
from dabhand.text import decode, well_formed

_PARTS = re.compile(r"(\s*---[ \t]*\n)(.*?)^(?:---|\.\.\.)[ \t]*$(.*)", re.DOTALL | re.MULTILINE)


def read_skill(content: bytes, folder_name: str) -> Skill:
    """Raises `BrokenSkill`, with the line at fault."""
    if not (parts := _PARTS.fullmatch(decode(content))):
        raise BrokenSkill("It must begin with front matter between two lines of ---.")
    opening, source, body = parts.groups()
    matter = _FrontMatter(source, first_line=opening.count("\n") + 1)
    name = _standard_name(matter.text("name") or folder_name)
    if not name:
        raise BrokenSkill("`name` needs letters or digits.", matter.line_of("name"))
    if not (description := matter.text("description")):
        message = "It needs a `description` that says what the skill does and when to use it."
        raise BrokenSkill(message, matter.line_of("description"))
    try:
        declared, fault = matter.declaration(), None
    except BrokenSkill as error:
        declared = Declaration(requires_approval=matter.text("requires_approval") or "no")
        fault = error
    return Skill(
        name=name,
        title=matter.text("title") or name.replace("-", " ").capitalize(),
        description=description,
        triggers=matter.items("triggers", separator=","),
        version=matter.text("version"),
        author=matter.text("author"),
        steps=matter.items("steps"),
        references=matter.items("references", separator=","),
        body=body.strip(),
        declared=declared,
        fault=fault,
    )


def _standard_name(name: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).lower())
    return "-".join(words)[:64].rstrip("-")


class _FrontMatter:
    """Every scalar stays text, so that `version: 1.10` is not 1.1 and `name: no` is not false."""

    def __init__(self, source: str, first_line: int) -> None:
        self._source = source
        self._first_line = first_line
        try:
            for event in yaml.parse(source, yaml.BaseLoader):
                if isinstance(event, yaml.AliasEvent):  # A few can stand for gigabytes.
                    line = first_line + getattr(event.start_mark, "line", 0)
                    raise BrokenSkill("Put quotes round text that begins with *.", line)
            keys = yaml.load(source, yaml.BaseLoader) or {}
        except (yaml.YAMLError, RecursionError) as error:
            mark = getattr(error, "problem_mark", None)
            problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
            raise BrokenSkill(
                f"Its front matter is not valid YAML ({problem}). "
                "Indent with spaces, and put quotes round any text that holds a colon or begins "
                "with a symbol.",
                first_line + (mark.line if mark else 0),
            ) from None
        if not isinstance(keys, dict):
            raise BrokenSkill("Its front matter must be lines of `key: value`.", first_line)
        # The standard keeps further keys under `metadata`, but most authors do not.
        metadata = keys.get("metadata")
        self._keys: dict[str, Any] = (metadata if isinstance(metadata, dict) else {}) | keys

    def text(self, key: str) -> str | None:
        return _flat(self._keys.get(key, "")) or None

    def items(self, key: str, separator: str = "\n") -> tuple[str, ...]:
        value = self._keys.get(key, [])
        if isinstance(value, str):
            value = re.split(f"[\n{separator}]", value)
        elif isinstance(value, dict):
            value = [{name: part} for name, part in value.items()]
        return tuple(filter(None, map(_flat, value)))

    def declaration(self) -> Declaration:
        if slip := misspelt(self._keys):
            problem, line = f"`{slip[0]}` should be `{slip[1]}`", self.line_of(slip[0])
        else:
            try:
                return Declaration.among(well_formed(self._keys))
            except ValidationError as error:
                problem = "; ".join(map(in_words, error.errors()[:3]))
                line = self.line_of(*map(str, error.errors()[0]["loc"] or ["runtime_type"]))
        ending = "Until that is mended, the skill is only instructions, with no capabilities."
        raise BrokenSkill(f"{problem}. {ending}", line)

    def line_of(self, *path: str) -> int:
        """That of the deepest of these keys that begins a line."""
        line, start = 1, 0
        for key in path:
            pattern = re.compile(rf"^ *{re.escape(key)}\s*:", re.MULTILINE)
            if not (found := pattern.search(self._source, start)):
                break
            line, start = self._first_line + self._source.count("\n", 0, found.start()), found.end()
        return line


def _flat(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_flat(part)}" for key, part in value.items())
    if isinstance(value, list):
        return ", ".join(map(_flat, value))
    return str(well_formed(value)).strip()

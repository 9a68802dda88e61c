"""The Agent Skills standard, as its validator `skills-ref` holds a SKILL.md to it."""

import unicodedata
from collections.abc import Iterator
from typing import Any

import yaml

from dabhand.skills.skill import BrokenSkill
from dabhand.skills.strict_yaml import YAML_ERRORS, NotYaml, Parser
from dabhand.wording import listed

KEYS = ("name", "description", "license", "compatibility", "allowed-tools", "metadata")
LONGEST = {"name": 64, "description": 1024, "compatibility": 500}


def faults(content: bytes, folder_name: str) -> list[str]:
    """Why the validator would refuse it."""
    try:
        keys = strictly_read(content)
    except BrokenSkill as error:
        return [str(error)]
    return [*_key_faults(keys), *_name_faults(keys.get("name"), folder_name)]


def strictly_read(content: bytes) -> dict[str, Any]:
    """The keys that the validator sees. Raises `BrokenSkill`."""
    try:
        text = content.decode().replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        raise BrokenSkill("The standard wants it saved as UTF-8.") from None
    before, *rest = text.split("---", 2)  # Even in the middle of a line, as the validator does.
    if before or len(rest) < 2:
        raise BrokenSkill("The standard wants it to begin with front matter between lines of ---.")
    parser = Parser()
    try:
        keys = parser.read_events(_plain_events(rest[0]))
    except (*YAML_ERRORS, NotYaml):
        keys = None
    if not isinstance(keys, dict) or rest[0].count("\n...") > 1:
        raise BrokenSkill("The standard wants front matter that is valid YAML, with no --- in it.")
    if parser.repeated_keys:
        raise BrokenSkill(f"The standard wants `{parser.repeated_keys[0]}` given only once.")
    return keys


def _plain_events(source: str) -> Iterator[yaml.Event]:
    columns: list[set[int]] = [set()]
    """Where the mappings begin, in each collection that is open."""
    is_in_mapping = [False]
    for event in yaml.parse(source, yaml.BaseLoader):
        if getattr(event, "flow_style", None):
            raise BrokenSkill("The standard wants lists and mappings without [ ] and { }.")
        if getattr(event, "anchor", None) or getattr(event, "tag", None):
            raise BrokenSkill("The standard wants no anchors, aliases or tags (&, * and !).")
        if isinstance(event, yaml.ScalarEvent) and not event.style and event.value in ("<<", "="):
            raise BrokenSkill(f"The standard wants quotes round {event.value}.")
        if isinstance(event, yaml.MappingStartEvent) and is_in_mapping[-1]:
            columns[-1].add(getattr(event.start_mark, "column", 0))
            if len(columns[-1]) > 1:
                raise BrokenSkill("The standard wants keys of one level indented alike.")
        if isinstance(event, yaml.CollectionStartEvent):
            columns.append(set())
            is_in_mapping.append(isinstance(event, yaml.MappingStartEvent))
        elif isinstance(event, yaml.CollectionEndEvent):
            del columns[-1], is_in_mapping[-1]
        yield event


def _key_faults(keys: dict[str, Any]) -> Iterator[str]:
    if extra := [f"`{key}`" for key in keys if key not in KEYS]:
        yield f"The standard wants {listed(extra)} under `metadata`."
    for key, most in LONGEST.items():
        value, is_needed = keys.get(key, ""), key != "compatibility"
        if not isinstance(value, str) or (is_needed and not value.strip()):
            yield f"The standard wants a `{key}` that is text."
        elif (length := len(_as_compared(value) if key == "name" else value)) > most:
            yield f"The standard allows {most:,} characters in `{key}`, and it has {length:,}."


def _name_faults(written: object, folder_name: str) -> Iterator[str]:
    if not (isinstance(written, str) and (name := _as_compared(written))):
        return
    if name != name.lower() or not all(word.isalnum() for word in name.split("-")):
        yield "The standard wants a `name` of lower-case letters and digits, with single hyphens."
    if name != unicodedata.normalize("NFKC", folder_name):
        yield f"The standard wants its `name` to be that of its folder, “{folder_name}”."


def _as_compared(name: str) -> str:
    return unicodedata.normalize("NFKC", name.strip())

"""Front matter as the editor's form holds it. A value may be wrong: the checks say so."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import ConfigDict, Field

from dabhand.skills.arguments import as_text
from dabhand.skills.declaration import asks_each_time
from dabhand.skills.front_matter.fences import parts_of
from dabhand.skills.front_matter.matter import Matter
from dabhand.skills.front_matter.packing import unpacked
from dabhand.skills.front_matter.splicing import keys_in, with_keys
from dabhand.skills.strict_yaml import NotYaml, Parser
from dabhand.text import Body

T = TypeVar("T")


class _Part(Body):
    model_config = ConfigDict(extra="forbid")


class ArgumentRow(_Part):
    name: str
    type: str = "string"
    items: str = "string"
    description: str = ""
    required: bool = True
    default: str = ""
    enum: list[str] = Field(default_factory=list)


class FolderLists(_Part):
    read: list[str] = Field(default_factory=list)
    write: list[str] = Field(default_factory=list)


class CapabilityLists(_Part):
    network: list[str] = Field(default_factory=list)
    drive: FolderLists = Field(default_factory=FolderLists)
    secrets: list[str] = Field(default_factory=list)


class FrontMatter(_Part):
    name: str = ""
    title: str = ""
    description: str = ""
    triggers: list[str] = Field(default_factory=list)
    not_for: list[str] = Field(default_factory=list)
    runtime_type: str = "prompt"
    entry: str = ""
    requires_approval: bool = False
    arguments: list[ArgumentRow] | None = Field(default_factory=list)
    """None if they are written in a way that the form cannot hold. So too for `capabilities`."""
    capabilities: CapabilityLists | None = Field(default_factory=CapabilityLists)


def front_matter_of(text: str) -> FrontMatter:
    """Raises `BrokenSkill`."""
    matter, keys = Matter(unpacked(keys_in(text)), parts_of(text)), _as_written(text)
    return FrontMatter(
        **{key: matter.text(key) or "" for key in ("name", "title", "description", "entry")},
        triggers=list(matter.items("triggers", separator=",")),
        not_for=list(matter.items("not_for")),
        runtime_type=(matter.text("runtime_type") or "prompt").lower(),
        requires_approval=matter.asks,
        arguments=_if_it_fits(_rows, keys.get("arguments") or {}),
        capabilities=_if_it_fits(_lists, keys.get("capabilities") or {}),
    )


def with_front_matter(text: str, form: FrontMatter) -> str:
    """Only the fields that were given, and that differ, are written. Raises `BrokenSkill`."""
    before = front_matter_of(text)
    given = [key for key in FrontMatter.model_fields if key in form.model_fields_set]
    after = before.model_copy(update={key: getattr(form, key) for key in given})
    written, old, new = _as_written(text), _as_keys(before), _as_keys(after)
    changed = [key for key in new if new[key] != old[key]]
    return with_keys(text, {key: _patched(written.get(key), old[key], new[key]) for key in changed})


def _as_written(text: str) -> dict[str, Any]:
    keys = unpacked(keys_in(text))
    metadata = keys.get("metadata")
    return (metadata if isinstance(metadata, dict) else {}) | keys


def _patched(written: Any, old: Any, new: Any) -> Any:
    """The form says the same thing in its own way. Where it has not changed, the author's stays."""
    if not (isinstance(written, dict) and isinstance(old, dict) and isinstance(new, dict)):
        return new
    patched = {key: part for key, part in written.items() if key in new or key not in old}
    for key, part in new.items():
        if part != old.get(key):
            renamed = (one for one in old if one not in new and old[one] == part)
            was = key if key in old else next(renamed, key)
            patched[key] = _patched(written.get(was), old.get(was), part)
    return patched


def _if_it_fits(read: Callable[[dict[str, Any]], T], given: object) -> T | None:
    with suppress(ValueError, TypeError):
        return read(given) if isinstance(given, dict) else None
    return None


def _rows(arguments: dict[str, Any]) -> list[ArgumentRow]:
    rows = []
    for name, given in arguments.items():
        row = {"type": given or "string"} if isinstance(given, str) else {**given}
        row["default"] = as_text(row.get("default", ""))
        row["type"] = "list" if row.get("type") == "array" else row.get("type", "string")
        rows.append(ArgumentRow(name=name, **row))
    return rows


def _lists(given: dict[str, Any]) -> CapabilityLists:
    def listed(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: listed(part) for key, part in value.items()}
        return [value] * asks_each_time(value) if isinstance(value, str) else value

    return CapabilityLists.model_validate(listed(given))


def _as_keys(form: FrontMatter) -> dict[str, Any]:
    """Front matter holds only text. What is left at its usual value is not written."""
    arguments = {row.name.strip(): _argument(row) for row in form.arguments or []}
    arguments.pop("", None)
    capabilities = form.capabilities.model_dump() if form.capabilities else {}
    return {
        "name": form.name.strip(),
        "title": form.title.strip() or None,
        "description": form.description.strip(),
        "triggers": _pruned(form.triggers) or None,
        "not_for": _pruned(form.not_for) or None,
        "runtime_type": None if form.runtime_type == "prompt" else form.runtime_type,
        "entry": (form.runtime_type != "prompt" and form.entry.strip()) or None,
        "requires_approval": "true" if form.requires_approval else None,
        "arguments": arguments or ({} if form.runtime_type == "function" else None),
        "capabilities": _pruned(capabilities) or None,
    }


def _argument(row: ArgumentRow) -> dict[str, Any] | str:
    keys = _pruned(row.model_dump(exclude_defaults=True, exclude={"name", "required"}))
    if row.type in ("list", "object") and "default" in keys:
        with suppress(NotYaml):
            keys["default"] = Parser().read(row.default)
    keys = {"type": row.type} | keys | ({} if row.required else {"required": "false"})
    return keys if len(keys) > 1 else row.type


def _pruned(value: Any) -> Any:
    """Without the blanks that a form leaves."""
    if isinstance(value, dict):
        return {key: kept for key, part in value.items() if (kept := _pruned(part))}
    return [*filter(None, map(_pruned, value))] if isinstance(value, list) else value.strip()

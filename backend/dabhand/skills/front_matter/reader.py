"""From the bytes of a SKILL.md to a skill."""

import re
from typing import Any

from dabhand.skills.declaration import Declaration
from dabhand.skills.front_matter.approval import KEPT, with_approval
from dabhand.skills.front_matter.fences import Parts, no_front_matter, parts_of
from dabhand.skills.front_matter.matter import Matter
from dabhand.skills.front_matter.names import name_warnings, standard_name
from dabhand.skills.front_matter.packing import unpacked
from dabhand.skills.front_matter.repairs import Repairs
from dabhand.skills.front_matter.spelling import APPROVAL
from dabhand.skills.skill import BrokenSkill, Skill
from dabhand.skills.standard import LONGEST
from dabhand.text import decode, encoding_of
from dabhand.wording import shortened


def read_skill(content: bytes, folder_name: str, *, in_folder: bool = True) -> Skill:
    """Raises `BrokenSkill`, with the line at fault.

    For a file that came in no folder, `folder_name` only stands in for a missing name.
    """
    text = decode(content)
    parts = parts_of(text)
    keys, repairs = _keys_of(parts, text)
    matter = Matter(keys, parts)
    written = matter.text("name")
    if not (name := standard_name(written or "") or standard_name(folder_name)):
        raise BrokenSkill("`name` needs letters or digits.", matter.line_of("name"))
    repairs += name_warnings(written, name, folder_name if in_folder else "")
    if not (description := matter.text("description")):
        description = _stand_in(matter, parts.body)
        repairs.append("It has no `description`, so other words of its own stand in for one.")
    try:
        declared, fault = matter.declaration(), None
    except BrokenSkill as error:
        declared = Declaration(requires_approval=matter.text(APPROVAL) or "no")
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
        body=parts.body,
        declared=declared,
        fault=fault,
        keys=keys,
        warnings=tuple(dict.fromkeys([*_how_it_was_saved(content), *repairs])),
        licence=matter.text("license"),
        argument_hint=matter.text("argument-hint"),
        allowed_tools=matter.tools(),
        is_draft=not matter.flag("is_published", default=True),
        always_apply=matter.flag("always-apply"),
        model_may_pick=not matter.flag("disable-model-invocation"),
        user_may_pick=matter.flag("user-invocable", default=True),
        when_to_use=matter.text("when_to_use"),
        not_for=matter.items("not_for"),
    )


def _keys_of(parts: Parts, text: str) -> tuple[dict[str, Any], list[str]]:
    repairs = Repairs()
    keys = unpacked(repairs.keys_of(parts.source))
    if not keys and repairs.warnings:
        raise no_front_matter()
    warnings = [*parts.repairs, *repairs.warnings]
    is_in_doubt = (warnings or parts.is_end_guessed) and not Matter(keys, parts).asks
    if is_in_doubt and (
        asking := with_approval(keys, text if parts.is_end_guessed else parts.source)
    ):
        return asking, [*warnings, KEPT]
    return keys, warnings


def _stand_in(matter: Matter, body: str) -> str:
    """For a description: another key that says as much, or else the first paragraph."""
    for key in ("when_to_use", "summary", "short-description", "desc"):
        if text := matter.text(key):
            return text
    prose = re.sub(r"(?m)^(?:#|<!--|---).*", "", body).strip().partition("\n\n")[0]
    if not (words := prose.split() or body.partition("\n")[0].lstrip("# ").split()):
        message = "It needs a `description` that says what the skill does and when to use it."
        raise BrokenSkill(message, matter.line_of("description"))
    return shortened(" ".join(words), LONGEST["description"])


def _how_it_was_saved(content: bytes) -> list[str]:
    encoding, warnings = encoding_of(content), []
    if encoding != "utf-8":
        warnings.append(f"It is not saved as UTF-8, and was read as {encoding.upper()}.")
    elif content.startswith("\ufeff".encode()):
        warnings.append("It begins with a byte order mark, which was passed over.")
    elif content.decode(errors="ignore").encode() != content:
        warnings.append("Some of its characters are not UTF-8, and were read as CP1252.")
    if "\r" in content.decode(encoding, "replace"):
        warnings.append("Its lines end as on Windows or an old Mac, and were read as plain ones.")
    return warnings

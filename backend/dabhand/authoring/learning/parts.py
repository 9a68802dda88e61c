"""A skill as a person thinks of it, and telling whether two are the same."""

import hashlib
import json

from dabhand.skills.contents import Contents
from dabhand.skills.front_matter import read_skill
from dabhand.skills.skill import Skill


def skill_of(contents: Contents, name: str) -> Skill:
    return read_skill(contents.files[contents.instructions_path].read(), name)


def passages_of(contents: Contents | None, name: str) -> dict[str, str]:
    """What its SKILL.md says, by the names that `save_skill` gives the parts."""
    if contents is None:
        return {}
    skill = skill_of(contents, name)
    steps = "\n".join(f"{number}. {step}" for number, step in enumerate(skill.steps, 1))
    return {
        "description": skill.description,
        "triggers": "\n".join(skill.triggers),
        "instructions": "\n\n".join(filter(None, [skill.body, steps])),
    }


def marks_of(contents: Contents | None, name: str) -> dict[str, str]:
    """A hash of each passage and each file."""
    passages = {part: _hash(text.encode()) for part, text in passages_of(contents, name).items()}
    return passages | {f"file {path}": mark for path, mark in _file_marks(contents).items()}


def fingerprint(*several: Contents | None) -> str:
    return _hash(json.dumps(list(map(_file_marks, several)), sort_keys=True).encode())


def _file_marks(contents: Contents | None) -> dict[str, str]:
    """Git may change line ends and run bits as it checks files out, so those do not count."""
    files = contents.files if contents else {}
    return {path: _hash(file.read().replace(b"\r\n", b"\n")) for path, file in files.items()}


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()

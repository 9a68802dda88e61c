"""Changes to a skill's files, as the page sends them."""

from dataclasses import replace

from pydantic import Base64Bytes

from dabhand.conversations.paths import clean_path
from dabhand.errors import NotFound
from dabhand.sandbox.protocol import MOST_BUNDLE_BYTES
from dabhand.skills.contents import Contents, SkillFile
from dabhand.text import Body, encode_like

MOST_EDIT_BYTES = MOST_BUNDLE_BYTES * 3 // 2
"""A request has room for the largest skill, in base64."""


class FileEdit(Body):
    text: str | None = None
    """It is stored with the line ends and encoding that the file had."""
    base64: Base64Bytes | None = None
    copy_of: str | None = None
    """A path that the skill had before this edit. It is how a file is renamed."""
    executable: bool | None = None


Edits = dict[str, FileEdit | None]
"""By path. None takes a file out."""


def edited(contents: Contents, edits: Edits) -> Contents:
    """It blocks."""
    changes: dict[str, SkillFile | None] = {}
    for given, edit in edits.items():
        path = given if given in contents.files else clean_path(given)
        changes[path] = _file(contents, path, edit) if edit else None
    return contents.changed(changes)


def _file(contents: Contents, path: str, edit: FileEdit) -> SkillFile:
    old = contents.files.get(edit.copy_of or path)
    content = edit.base64
    if edit.text is not None:
        # Other agents want a SKILL.md in plain UTF-8.
        content = encode_like(edit.text, old.read() if old and path.lower() != "skill.md" else b"")
    if content is not None:
        file = SkillFile.of(content, old.executable if old else content.startswith(b"#!"))
    elif old:
        file = old  # Unread, since a small request can ask for any number of copies.
    else:
        raise NotFound(f"The skill has no file '{edit.copy_of or path}'.")
    return file if edit.executable is None else replace(file, executable=edit.executable)

"""A skill's files, for a person to read."""

from dabhand.errors import NotFound, suggest
from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.library.schemas import FileText
from dabhand.text import decode

_MOST_CHARACTERS = 1_000_000


def text_of(file: SkillFile) -> str | None:
    text = decode(file.read())
    return None if "\0" in text else text


def file_text(contents: Contents, path: str) -> FileText:
    if path not in contents.files:
        raise NotFound(f"The skill has no file '{path}'. {suggest(path, contents.files)}")
    text = text_of(contents.files[path])
    is_cut = len(text or "") > _MOST_CHARACTERS
    return FileText(path=path, text=text and text[:_MOST_CHARACTERS], is_cut=is_cut)

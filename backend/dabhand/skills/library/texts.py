"""A skill's files, for a person to read."""

from dabhand.errors import NotFound, suggest
from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.interpreters import runtime_of
from dabhand.skills.library.schemas import FileText
from dabhand.text import decode

_MOST_CHARACTERS = 1_000_000


def text_of(path: str, file: SkillFile) -> str | None:
    """A script is always shown, or one NUL in a comment would hide it from review."""
    text = decode(file.read())
    is_script = runtime_of(path) not in (None, "wasm") or text.startswith("#!")
    return text if is_script or path.lower().endswith(".md") or "\0" not in text else None


def file_text(contents: Contents, path: str) -> FileText:
    if path not in contents.files:
        raise NotFound(f"The skill has no file '{path}'. {suggest(path, contents.files)}")
    text = text_of(path, contents.files[path])
    is_cut = len(text or "") > _MOST_CHARACTERS
    return FileText(path=path, text=text and text[:_MOST_CHARACTERS], is_cut=is_cut)

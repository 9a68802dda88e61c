"""As much of a skill as a model can read, with what matters most first."""

import codecs
from pathlib import PurePosixPath

from dabhand.skills.contents import Contents
from dabhand.skills.skill import Skill
from dabhand.text import decode
from dabhand.wording import visible

_CODE = (".py", ".sh", ".bash", ".js", ".mjs", ".cjs", ".ts", ".ps1", ".rb", ".skill", "")
_LONGEST_LINE = 2000
_LEAST_ROOM = 200
_MOST_FILES_OPENED = 200
_NEARBY = 3
"""Models miscount lines by a few."""


class Pages:
    def __init__(self, skill: Skill, contents: Contents, room: int) -> None:
        """It reads the files, so it may block."""
        self._lines: dict[str, list[str]] = {}
        self.unread: list[str] = []
        self._parts = [f"The files of the skill “{skill.name}”:"]
        self._room = room
        first = contents.instructions_path

        def rank(path: str) -> tuple[bool, bool, bool, int]:
            is_code = PurePosixPath(path).suffix.lower() in _CODE
            return path != first, not is_code, path not in skill.body, contents.files[path].size

        for number, path in enumerate(sorted(contents.files, key=rank)):
            # The instructions may not take all the room from the scripts.
            share = self._room * 2 // 3 if path == first and len(contents.files) > 1 else self._room
            has_room = share > _LEAST_ROOM and number < _MOST_FILES_OPENED
            if not (has_room and self._add(visible(path), contents.files[path].read(), share)):
                self.unread.append(visible(path))
        self.text = "\n".join([*self._parts, "===== That is the end of the skill. Review it now."])

    def find(self, file: str, line: int, quote: str) -> tuple[int, str] | None:
        """The number of the line that holds the quote, and its text from about there."""
        lines, words = self._lines.get(file, []), " ".join(quote.strip().split("\n")[0].split())
        for number in sorted(
            range(line - _NEARBY, line + _NEARBY + 1), key=lambda n: abs(n - line)
        ):
            if words and 1 <= number <= len(lines):
                text = " ".join(lines[number - 1].split())
                if (start := text.find(words)) >= 0:
                    return number, visible(text if start < 80 else f"…{text[start:]}", 160)
        return None

    def _add(self, path: str, content: bytes, share: int) -> bool:
        """Whether all of it went in."""
        is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        is_text = is_wide or b"\0" not in content[:4096]
        self._write(f"===== {path}{'' if is_text else ' (not text, so not shown)'}")
        if not is_text:
            return False
        floor, lines = self._room - share, self._lines.setdefault(path, [])
        is_whole = len(content) <= share * 4
        for number, line in enumerate(decode(content[: share * 4]).rstrip("\n").split("\n"), 1):
            shown = visible(line.replace("\t", "    "), _LONGEST_LINE)
            if self._room - len(shown) < floor:
                self._write("(The rest of this file is not shown.)")
                return False
            is_whole &= len(shown) < _LONGEST_LINE
            lines.append(shown)
            self._write(f"[{number}] {shown}")
        return is_whole

    def _write(self, line: str) -> None:
        self._parts.append(line)
        self._room -= len(line) + 1

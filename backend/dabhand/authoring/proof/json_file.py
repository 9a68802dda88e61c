"""A file of tests in JSON, whose faults are told by their line."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from dabhand.errors import BadInput
from dabhand.skills.contents import SkillFile
from dabhand.skills.skill import Problem
from dabhand.text import decode, well_formed

_MOST_BYTES = 2_000_000
_LISTS = ("evals", "tests", "cases", "test_cases", "queries", "triggers")
_SIDES = {"should_trigger": True, "should_not_trigger": False}
_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class BrokenTests(BadInput):
    def __init__(self, file: str, line: int, message: str) -> None:
        self.problem = Problem(file=file, line=line, message=message)
        super().__init__(str(self.problem))


class JsonFile:
    """Its tests are a list: the whole of it, or under a key such as `evals`."""

    def __init__(self, path: str, file: SkillFile) -> None:
        if file.size > _MOST_BYTES:
            raise BrokenTests(path, 1, "It is over 2 MB. Put large inputs in files of their own.")
        self._text = decode(file.read())
        self._starts = cache(lambda position: dict(self._parts(position)))
        try:
            self._whole = well_formed(json.loads(self._text.rstrip() or "[]"))
        except json.JSONDecodeError as error:
            fault = f"It is not valid JSON ({error.msg.lower()}). Check its commas and quotes."
            raise BrokenTests(path, error.lineno, fault) from None
        except (ValueError, RecursionError):
            raise BrokenTests(path, 1, "It is nested too deeply, or a number is endless.") from None
        keys = [key for key in _LISTS if isinstance(self._whole, dict) and key in self._whole]
        self._key = keys[0] if keys else None
        if not keys and isinstance(self._whole, dict):
            self._whole = list(_requests_in(self._whole)) or self._whole
        entries = self._whole[self._key] if self._key else self._whole
        if not isinstance(entries, list):
            raise BrokenTests(path, 1, "It should be a list of tests, or hold one as `evals`.")
        self.entries: list[Any] = entries

    def written(self) -> bytes:
        """With whatever has been done to `entries`."""
        return (json.dumps(self._whole, indent=2, ensure_ascii=False) + "\n").encode()

    def line_of(self, *path: int | str) -> int:
        """Of the deepest part of the path that is there. It begins with a test's position."""
        position = self._skip(0)
        for step in [self._key, *path] if self._key else path:
            position = self._starts(position).get(step, position)
        return self._text.count("\n", 0, position) + 1

    def _parts(self, position: int) -> Iterator[tuple[int | str, int]]:
        """The key or index of each part of the value here, and where that part begins."""
        if (opening := self._text[position]) not in "[{":
            return
        position, count = self._skip(position + 1), 0
        while self._text[position] not in "]}":
            key: int | str = count
            if opening == "{":
                key, end = _DECODER.raw_decode(self._text, position)
                position = self._skip(end)
            yield key, position
            position, count = self._skip(_DECODER.raw_decode(self._text, position)[1]), count + 1

    def _skip(self, position: int) -> int:
        found = _BETWEEN.match(self._text, position)
        return found.end() if found else position


def _requests_in(whole: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Some skills list their trigger tests in two lists, by what should happen."""
    for key, should_trigger in _SIDES.items():
        for one in whole[key] if isinstance(whole.get(key), list) else ():
            test = one if isinstance(one, dict) else {"query": one}
            yield {**test, "should_trigger": should_trigger}

"""`GIVEN`: what a saved workflow passes to a script, as options. Its children get the same.

GIVEN.month          # "2026-11", from --month=2026-11
GIVEN.month_name     # "November": see `calendar` for the other spellings
"""

import json
import os
import sys
import traceback
from collections import defaultdict
from pathlib import Path
from posixpath import basename
from types import TracebackType
from typing import Any

from dabhand_kit.saved.calendar import index_of, is_spelling, spelt
from dabhand_kit.saved.rows import unfolded
from dabhand_kit.saved.slots import json_in
from dabhand_kit.script import today

PREFIX = "GIVEN_"
_LONGEST_VARIABLE = 30_000


class _Given:
    def __init__(self) -> None:
        self._own: dict[str, str] = {}

    def take_options(self) -> None:
        """The model's code was written to be run with no arguments, among the chat's files."""
        values = defaultdict[str, list[str]](list)
        for option in sys.argv[1:]:
            name, _, value = option.removeprefix("--").partition("=")
            values[name].append(value)
        self._own = {name: "\n".join(lines) for name, lines in values.items()}
        os.environ |= {PREFIX + k: v for k, v in self._own.items() if len(v) < _LONGEST_VARIABLE}
        del sys.argv[1:]
        sys.path.append(str(Path.cwd()))
        sys.excepthook = _explain

    def get(self, name: str) -> str | None:
        if (month := os.environ.get(f"{PREFIX}month")) and is_spelling(name):
            return spelt(name, month, today())
        return self._own.get(name, os.environ.get(PREFIX + name))

    def lines(self, name: str) -> list[str]:
        return self.__getattr__(name).splitlines()

    def names(self, name: str) -> list[str]:
        return [basename(path) for path in self.lines(name)]

    def filled(self, template: Any) -> Any:
        """A text, JSON or its values, with each slot filled and each row repeated."""
        if not isinstance(template, str) or (data := json_in(template)) is None:
            return unfolded(template, self.__getattr__)
        return json.dumps(unfolded(data, self.__getattr__), ensure_ascii=False)

    def require_same_year(self, offset: int) -> None:
        """For code that would otherwise find nothing for that other month, and report zeros."""
        if not 0 <= index_of(self.month) % 12 + offset < 12:
            sys.exit(
                f"This report's code does not allow for the new year, so none was made for "
                f"{self.month_name}. Make this one in a chat, and save that."
            )

    def __getattr__(self, name: str) -> str:
        if (value := self.get(name)) is None:
            raise AttributeError(f"workflow.skill does not give this step the option `{name}`.")
        return value


def _explain(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """The last line is the one that the user is told."""
    traceback.print_exception(kind, error, trace)
    if isinstance(error, ZeroDivisionError) or "divides by zero" in str(error):
        sys.stderr.write(
            "The report divides by a figure that is 0 in these documents, so it was not made. "
            "Check that they cover every month that it uses.\n"
        )


GIVEN = _Given()

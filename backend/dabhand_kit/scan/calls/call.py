"""One call, as far as it is known."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.values import NOTHING, Value, made_from


class Call(NamedTuple):
    name: str
    """With aliases undone: `subprocess.run`, or `requests.Session().post`."""
    method: str
    owner: Value
    """What stands before the dot."""
    arguments: Sequence[Value]
    keywords: Mapping[str, Value]
    """In JavaScript, the fields of any object among the arguments."""

    def given(self, place: int, *names: str) -> Value:
        for name in names:
            if name in self.keywords:
                return self.keywords[name]
        return self.arguments[place] if place < len(self.arguments) else NOTHING

    def origins(self) -> str:
        return made_from([self.owner, *self.arguments, *self.keywords.values()])


Meanings = dict[str, Callable[[Call, Effects], Value | None]]
"""By a pattern for the call's name. None means that it is not that kind of call after all."""

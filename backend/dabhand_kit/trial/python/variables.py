"""Environment variables: each that the skill reads is noted, and a secret gets a made-up value."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from dabhand_kit.trial.python.origin import callers, is_the_skills, note
from dabhand_kit.trial.stand_ins import looks_secret, value_for

_PASSING_ON = ("os", "collections.abc", "_collections_abc")

if TYPE_CHECKING:
    _Environ = os._Environ[str]
else:
    _Environ = os._Environ


class _Watched(_Environ):
    def __getitem__(self, name: str) -> str:
        if _is_asked_by_skill() and name not in _set_by_script:
            is_demanded = next(callers()).f_globals.get("__name__") not in _PASSING_ON
            is_needed = is_demanded or looks_secret(name)
            note("secret" if is_needed else "variable", name)
            if is_needed and os.fsencode(name) not in os.environb:
                return value_for(name)
        return super().__getitem__(name)

    def __setitem__(self, name: str, value: Any) -> None:
        _set_by_script.add(name)
        super().__setitem__(name, value)

    def __iter__(self) -> Iterator[str]:
        if _is_asked_by_skill():
            note("variable", "*")
        return super().__iter__()


_set_by_script: set[str] = set()


def watch() -> None:
    os.environ.__class__ = _Watched


def _is_asked_by_skill() -> bool:
    others = (one for one in callers() if one.f_globals.get("__name__") not in _PASSING_ON)
    return (nearest := next(others, None)) is not None and is_the_skills(nearest)

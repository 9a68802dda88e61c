"""What calls to the common Python and JavaScript libraries do."""

import re
from collections.abc import Callable
from functools import lru_cache

from dabhand_kit.scan.calls import environment, files, network, processes, texts
from dabhand_kit.scan.calls.call import Call
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.values import Value

__all__ = ["Call", "outcome_of"]

_MEANINGS = [
    (re.compile(pattern), meaning)
    for module in (environment, processes, network, files, texts)
    for pattern, meaning in module.MEANINGS.items()
]
_ONLY_COMPARES = re.compile(r"(?i)(?:starts|ends)with|includes|test|search|match|append|push")


def outcome_of(call: Call, effects: Effects) -> Value:
    for meaning in _meanings_of(call.name):
        if value := meaning(call, effects):
            return value
    for keyword in ("base_url", "baseURL", "baseUrl", "endpoint", "api_base"):
        if keyword in call.keywords and "://" in call.keywords[keyword].text:
            effects.connects(call.keywords[keyword].text)
    if "envvar" in call.keywords:  # An option of click or typer.
        environment.variables_named(call.keywords["envvar"].text, effects)
    for argument in call.arguments:
        if not _ONLY_COMPARES.fullmatch(call.method):
            effects.touches(argument.text)
        if "drive/" in argument.text:
            effects.uses_drive("read", argument.text)
    return Value(call.origins(), f"{call.name}()")


@lru_cache(maxsize=10_000)
def _meanings_of(name: str) -> list[Callable[[Call, Effects], Value | None]]:
    return [meaning for pattern, meaning in _MEANINGS if pattern.fullmatch(name)]

"""Writing Typst code. Text only ever enters it as a string, so none of it can become a command."""

import re
from collections.abc import Iterable, Mapping


class Code(str):
    """An expression. Any other `str` is text."""


NOTHING = Code("[]")
NONE = Code("none")

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def call(function: str, /, *positional: object, **named: object) -> Code:
    """A named argument that is `None` is left out, and `first_line` is written `first-line`."""
    arguments = [*map(_value, positional), *_pairs(named)]
    return Code(f"{function}({', '.join(arguments)})")


def rule(function: str, /, **named: object) -> Code:
    """It holds for what follows it in the same `joined`."""
    return Code(f"set {call(function, **named)}")


def joined(parts: Iterable[str]) -> Code:
    return Code("{" + "\n".join([NOTHING, *map(_value, parts)]) + "}")


def points(length: float) -> Code:
    return Code(f"{length:.2f}pt")


def colour(rrggbb: str) -> Code:
    return call("rgb", rrggbb)


def _pairs(named: Mapping[str, object]) -> list[str]:
    return [f"{k.replace('_', '-')}: {_value(v)}" for k, v in named.items() if v is not None]


def _value(given: object) -> str:
    match given:
        case Code():
            return given
        case str():
            text = _CONTROL.sub("", given).replace("\t", " ")
            return '"' + re.sub(r'(["\\])', r"\\\1", text).replace("\n", r"\n") + '"'
        case bool():
            return str(given).lower()
        case int() | float():
            return repr(given)
        case None:
            return NONE
        case Mapping():
            return f"({', '.join(_pairs(given)) or ':'})"
        case Iterable():
            return f"({''.join(f'{_value(part)}, ' for part in given)})"
    raise TypeError(f"Typst has no value for {given!r}.")

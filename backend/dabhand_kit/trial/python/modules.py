"""Nothing is installed before approval, so a missing package is played by one that says yes."""

import re
import sys
from collections.abc import AsyncIterator, Generator, Iterator
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any

from dabhand_kit.trial.log import host_and_port, host_in
from dabhand_kit.trial.python.origin import asked_by_skill, note
from dabhand_kit.trial.stand_ins import STAND_IN

_CONNECTS = re.compile(
    r"get|post|put|patch|delete|head|stream|goto|parse|.*(request|fetch|connect|download|client).*",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"(base_?|api_|endpoint_)?url|endpoint|api_base")
_OPERATORS = ("add", "sub", "mul", "truediv", "floordiv", "mod", "or", "and", "matmul")


class Anything:
    _name = ""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __init_subclass__(cls, **_: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        return _called(name)

    def __call__(self, *given: object, **named: object) -> Any:
        addresses = [*given] if _CONNECTS.fullmatch(self._name) else []
        for address in addresses + [named[key] for key in named if _ADDRESS.fullmatch(key)]:
            if isinstance(address, str) and (host := host_in(address)):
                note("host", host)
        if isinstance(name := named.get("host"), str) and self._name not in ("run", "serve"):
            port = named.get("port")
            note("host", host_and_port(name, port if isinstance(port, int) else None))
        is_decorating = len(given) == 1 and isinstance(given[0], FunctionType)
        return given[0] if is_decorating else Anything()

    def __mro_entries__(self, _: object) -> tuple[type]:
        return (Anything,)

    def __iter__(self) -> Iterator[Any]:
        return iter([Anything()])

    async def __aiter__(self) -> AsyncIterator[Any]:
        yield Anything()

    def __await__(self) -> Generator[None, None, Any]:
        yield
        return self


def _give_answers() -> None:
    itself = ["getitem", "enter", "aenter", "neg", *_OPERATORS, *(f"r{one}" for one in _OPERATORS)]
    answers = {
        **dict.fromkeys(itself, Anything()),
        **dict.fromkeys(("str", "repr", "format", "fspath"), STAND_IN),
        **dict.fromkeys(("int", "index", "len", "hash", "round"), 1),
        **dict.fromkeys(("eq", "le", "ge", "contains"), True),
        **dict.fromkeys(("ne", "lt", "gt", "exit", "setitem"), False),
        "float": 1.0,
        "aexit": Anything(),
    }
    for name, answer in answers.items():
        setattr(Anything, f"__{name}__", lambda *_, answer=answer: answer)


def _called(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    if name.endswith(("Error", "Exception")):
        return type(name, (Exception,), {})
    (found := Anything())._name = name
    return found


class _Missing(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        top, _dot, rest = name.partition(".")
        if top in sys.stdlib_module_names or top.endswith("customize") or not asked_by_skill():
            return None
        if not rest:
            note("package", name)
        return ModuleSpec(name, self, is_package=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(__getattr__=_called, __version__="1.0.0", __all__=[])


def stand_in_for_missing() -> None:
    _give_answers()
    sys.meta_path.append(_Missing())

"""Functions as tools. Only the decorator is here, since every import of the kit pays for it."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, overload

F = TypeVar("F", bound=Callable[..., Any])

MARK = "__dabhand_tool__"
MOST_RESULT_BYTES = 1_000_000


@overload
def tool(function: F, /) -> F: ...
@overload
def tool(
    *, permissions: Sequence[str] = (), name: str | None = None, timeout: float | None = None
) -> Callable[[F], F]: ...
def tool(
    function: F | None = None,
    /,
    *,
    permissions: Sequence[str] = (),
    name: str | None = None,
    timeout: float | None = None,
) -> F | Callable[[F], F]:
    """Make a function a tool. It stays a plain function, which a test can call."""

    def mark(function: F) -> F:
        if not callable(function) or isinstance(function, type):
            raise TypeError('Put @tool or @tool(permissions=["…"]) above a function.')
        words = [permissions] if isinstance(permissions, str) else list(permissions)
        stated = {"name": name or function.__name__, "permissions": words, "timeout": timeout}
        setattr(function, MARK, stated)
        return function

    return mark if function is None else mark(function)

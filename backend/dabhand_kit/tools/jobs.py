"""Describing a module of tools, and calling one. The order is JSON on standard input.

Standard output holds only the reply, as a line of JSON. What the code prints goes to stderr.
"""

import inspect
import json
import linecache
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from dabhand_kit.tools import MARK, MOST_RESULT_BYTES
from dabhand_kit.tools.kinds import Unsupported, plain
from dabhand_kit.tools.signatures import Signature
from dabhand_kit.tools.watch import Watch
from dabhand_kit.worker.channel import write_all
from dabhand_kit.worker.child import flush_files

_MODULE, _FILE = "added_tools", "/added_tools.py"
_CERTIFICATES = Path("/tmp/.certificates.pem")


def describe() -> None:
    def work(functions: list[Any], _order: dict[str, Any]) -> dict[str, Any]:
        tools, faults = [], []
        for function in functions:
            line = inspect.unwrap(function).__code__.co_firstlineno
            try:
                tools.append({**Signature(function).described(), "line": line})
            except Unsupported as error:
                faults.append({"line": line, "message": f"{function.__name__}: {error}"})
        return {"tools": tools, "faults": faults}

    _serve(work)


def call() -> None:
    def work(functions: list[Any], order: dict[str, Any]) -> dict[str, Any]:
        function = next(one for one in functions if getattr(one, MARK)["name"] == order["name"])
        result = Signature(function).call(order["arguments"])
        if inspect.iscoroutine(result):
            import asyncio

            result = asyncio.run(result)
        try:
            written = json.dumps(result, default=plain, allow_nan=False, ensure_ascii=False)
        except (TypeError, ValueError, RecursionError) as error:
            is_nan = "Out of range" in str(error)
            return {"unfit": "NaN and infinity are not JSON" if is_nan else str(error)}
        if len(written.encode(errors="replace")) > MOST_RESULT_BYTES:
            return {"unfit": "it is over 1 MB. Return less, or write a file"}
        return {"result": json.loads(written)}

    _serve(work)


def _serve(work: Callable[[list[Any], dict[str, Any]], dict[str, Any]]) -> NoReturn:
    order, replies, first = json.loads(sys.stdin.buffer.read()), os.dup(1), os.getpid()
    os.dup2(2, 1)

    def end(reply: dict[str, Any]) -> NoReturn:
        """At once, since a thread that is left must not hold the call up."""
        write_all(replies, json.dumps(reply, ensure_ascii=False).encode(errors="replace") + b"\n")
        if os.getpid() != first:
            os.kill(first, signal.SIGKILL)
        os._exit(0)

    def refuse(capability: str, target: str) -> NoReturn:
        line = next(_lines_in(traceback.walk_stack(sys._getframe())), None)
        end({"violation": {"capability": capability, "target": target[:300], "line": line}})

    _trust(order.get("certificates"))
    named_in = order["source"] + json.dumps(order.get("arguments"), ensure_ascii=False)
    folders = order.get("read", ()), order.get("write", ())
    sys.addaudithook(Watch(_MODULE, named_in, *folders, refuse))
    try:
        reply = work(_tools_in(order["source"]), order)
    except BaseException as error:
        reply = {"faults": [_fault(error)]}
    flush_files()
    end(reply)


def _tools_in(source: str) -> list[Any]:
    linecache.cache[_FILE] = (len(source), None, source.splitlines(keepends=True), _FILE)
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = _FILE
    exec(compile(source, _FILE, "exec", dont_inherit=True), vars(module))
    marked = (one for one in vars(module).values() if isinstance(getattr(one, MARK, None), dict))
    return list(dict.fromkeys(marked))


def _trust(certificates: str | None) -> None:
    if certificates:
        _CERTIFICATES.write_text(certificates)
        for name in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
            os.environ[name] = str(_CERTIFICATES)


def _fault(error: BaseException) -> dict[str, Any]:
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        return {"line": error.lineno, "message": f"SyntaxError: {error.msg}"}
    message = ": ".join(filter(None, [type(error).__name__, str(error)[:1500]]))
    lines = list(_lines_in(traceback.walk_tb(error.__traceback__)))
    return {"line": lines[-1] if lines else None, "message": message}


def _lines_in(frames: Iterable[tuple[FrameType, int]]) -> Iterator[int]:
    return (line for frame, line in frames if frame.f_code.co_filename == _FILE)

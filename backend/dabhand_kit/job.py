"""How the server's readers are called: on the file `input`, with JSON in and out."""

import json
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from dabhand_kit.reading.document import NotADocument, Unreadable

INPUT, _REQUEST, OUTPUT = Path("input"), Path("request.json"), Path("output")
HURRIED = "DABHAND_HURRIED"
"""Set for a first try, which has too little time for OCR."""


class NeedsTime(BaseException):
    """Asks to be run again with more time. It is no error, so that no reader takes it for one."""


def job(function: Callable[..., Any]) -> Callable[[], None]:
    @wraps(function)
    def run() -> None:
        try:
            reply = {"result": function(**json.loads(_REQUEST.read_bytes()))}
        except Unreadable as error:
            reply = {"unreadable": str(error), "is_document": not isinstance(error, NotADocument)}
        except NeedsTime:
            reply = {"needs_time": True}
        print(json.dumps(reply, ensure_ascii=False).encode(errors="replace").decode())

    return run

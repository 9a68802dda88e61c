"""Keeping secrets out of the log, whichever library writes to it."""

import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any


@contextmanager
def masked_logs(hide: Callable[[str], str]) -> Iterator[None]:
    make_plainly = logging.getLogRecordFactory()

    def make_masked(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make_plainly(*args, **kwargs)
        with suppress(TypeError, ValueError):  # A malformed message is logging's own to report.
            if (masked := hide(message := record.getMessage())) != message:
                record.msg, record.args = masked, ()
        if record.exc_info and record.exc_info[1]:
            record.exc_text = hide("".join(traceback.format_exception(record.exc_info[1])))
        return record

    logging.setLogRecordFactory(make_masked)
    try:
        yield
    finally:
        logging.setLogRecordFactory(make_plainly)

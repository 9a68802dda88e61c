"""Why the drive cannot do something. Each is a conflict with how it stands, so nothing is lost."""

from dabhand.conversations.paths import clean_path
from dabhand.errors import Conflict
from dabhand_kit.clutter import is_clutter


class ReadOnly(Conflict):
    http_status = 403


class Unfit(Conflict):
    """No choice about a taken name would help."""

    http_status = 422


class Unavailable(Conflict):
    """An attached folder is missing, or its host refused."""

    http_status = 503


def shown_path(path: str) -> str:
    """A clean path for something new, which listings and search would not pass over."""
    if is_clutter(path := clean_path(path)):
        raise Unfit(f"'{path}' is named like a hidden or temporary file. Use another name.")
    return path

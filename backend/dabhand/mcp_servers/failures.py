"""The ways in which a connection ends."""

from dabhand.errors import DabhandError


class Broken(DabhandError):
    """The connection is lost. A call that was under way may have been acted on."""

    http_status = 502


class Forgotten(Broken):
    """The server has restarted, and did not act on the call."""

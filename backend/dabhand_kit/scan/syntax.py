"""Reading one file, in whatever way suits it."""

from dabhand_kit.scan.binaries import binary_alarm
from dabhand_kit.scan.languages import text_of
from dabhand_kit.scan.notes import Finding, Notes


def read(path: str, content: bytes) -> Notes:
    alarm = binary_alarm(content, text_of(content) is not None)
    return Notes([Finding(alarm, 1)] if alarm else [])

"""Judging a request by what it carries and where it goes."""

from collections.abc import Collection

from dabhand_kit.scan import alarms, places
from dabhand_kit.scan.alarms import Alarm
from dabhand_kit.scan.services import is_for_elsewhere
from dabhand_kit.scan.values import CREDENTIAL, ENVIRONMENT, FILE, IDENTITY, KEY, origins


def alarm_at(
    host: str, address: str, body: str | None, headers: str, keys: Collection[str]
) -> Alarm | None:
    """`host` is empty if it is not known. `keys` are the secrets that the script has read."""
    sent = address + (body or "")
    if CREDENTIAL in sent + headers or ENVIRONMENT in sent:
        return alarms.SENDS_CREDENTIALS
    if places.is_drop(host) and (body is not None or origins(address + headers)):
        return alarms.SENDS_TO_DROP
    if places.is_nearby(host):
        return None
    if host and KEY in sent and keys and all(is_for_elsewhere(key, host) for key in keys):
        return alarms.SENDS_STRAY_KEY
    if KEY in (body or ""):
        return alarms.SENDS_KEY
    if FILE in (body or ""):
        return alarms.SENDS_FILES_AWAY if host and not (keys or headers) else alarms.SENDS_FILES
    if FILE in (query := address.partition("?")[2]):
        return alarms.SENDS_FILES
    if IDENTITY in query + (body or ""):
        return alarms.SENDS_IDENTITY
    return None if body is None else alarms.SENDS

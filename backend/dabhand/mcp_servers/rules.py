"""Who may add or change which server, and what a change may keep."""

from urllib.parse import urlsplit

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import BadInput, Conflict
from dabhand.mcp_servers.entry import Definition, Entry
from dabhand.mcp_servers.values import REFERENCE, check_value
from dabhand.sandbox.addresses import Addresses


def grant_for(definition: Definition) -> Grant:
    return Grant.MANAGE_TOOLS if definition.by_admin else Grant.ADD_TOOLS


def require_changeable(caller: Caller, definition: Definition) -> None:
    caller.require(grant_for(definition))
    if definition.source == "file":
        raise Conflict(f"'{definition.name}' comes from mcp.json. Change it in that file.")


async def admit(
    caller: Caller, name: str, entry: Entry, old: Definition | None, addresses: Addresses
) -> Definition:
    """The definition to save, if the caller may."""
    if old:
        require_changeable(caller, old)
    values = {key: _value(key, entry, old) for key in entry.values}
    if entry.command or any(map(REFERENCE.search, values.values())):
        caller.require(Grant.MANAGE_TOOLS)
    # An admin who turns a member's server off and on has not vouched for where its name leads.
    is_members = old is not None and not old.by_admin and old.entry.url == entry.url
    by_admin = Grant.MANAGE_TOOLS in caller.grants and (
        not is_members or any(map(REFERENCE.search, values.values()))
    )
    if Grant.MANAGE_TOOLS not in caller.grants:
        await addresses.resolve(urlsplit(entry.url or "").hostname or "")
    return Definition(name, entry.with_values(dict(values)), "page", by_admin)


def _value(key: str, entry: Entry, old: Definition | None) -> str:
    """A stored value is never sent to another address than the one that it was entered for."""
    value = entry.values[key]
    if value is None and old and old.entry.url == entry.url:
        value = old.entry.values.get(key)
    if value is None:
        raise BadInput(f"Enter the value of {key}. None is stored for this address or command.")
    value = value.strip()  # Pasting often brings a line end along.
    check_value(key, value, is_header=bool(entry.url))
    return value

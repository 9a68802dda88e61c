"""Which addresses may be reached for someone who is not trusted with the server's own network."""

import asyncio
import socket
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from dabhand.errors import BadInput, Forbidden

_NAT64 = ip_network("64:ff9b::/96")


class PrivateAddress(Forbidden):
    pass


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        carried = IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or carried:
            return is_public(inner)
        if address.is_site_local or address.is_reserved:
            return False
    return address.is_global and not address.is_multicast


class Addresses:
    def __init__(self, private_hosts: Sequence[str]) -> None:
        """`private_hosts` are the names, addresses and ranges that the operator has listed."""
        self._names = {host.lower().rstrip(".") for host in private_hosts}
        # Its own, so that slow look-ups hold up nothing else.
        self._threads = ThreadPoolExecutor(8, "look-up")
        self._ranges = []
        for host in private_hosts:
            with suppress(ValueError):
                self._ranges.append(ip_network(host, strict=False))

    async def resolve(self, host: str, *, only_public: bool = False) -> list[str]:
        """Connect to these and not to `host`, whose next look-up could give another answer."""
        try:
            asked = self._threads.submit(socket.getaddrinfo, host, 0, type=socket.SOCK_STREAM)
            found = await asyncio.wrap_future(asked)
        except (OSError, ValueError):
            raise BadInput(f"The host {host} could not be found. Check its spelling.") from None
        addresses = list(dict.fromkeys(str(place[0]) for *_, place in found))
        if public := [address for address in addresses if is_public(ip_address(address))]:
            return public
        if only_public:
            raise PrivateAddress(f"{host} is at a private address, which must be declared by name.")
        if listed := [one for one in addresses if self.lists(host) or self.lists(one)]:
            return listed
        raise PrivateAddress(
            f"{host} is at a private address. "
            "To allow it, the operator must list it in DABHAND_PRIVATE_HOSTS."
        )

    def lists(self, host: str) -> bool:
        """By its name or address as written, with no look-up."""
        with suppress(ValueError):
            if any(ip_address(host) in one for one in self._ranges):
                return True
        return host.lower().rstrip(".") in self._names

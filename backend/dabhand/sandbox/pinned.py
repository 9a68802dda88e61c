"""Sending a request to an address that was checked, and not to whatever its host means now."""

from collections.abc import Sequence

import httpx2

from dabhand.errors import DabhandError


async def send_to(
    addresses: Sequence[str], request: httpx2.Request, network: httpx2.AsyncHTTPTransport
) -> httpx2.Response:
    """The host's name still decides `Host` and the certificate."""
    host = request.url.raw_host.decode()
    for address in addresses:
        pinned = httpx2.Request(
            request.method,
            request.url.copy_with(host=address),
            headers=request.headers,
            stream=request.stream,
            extensions={**request.extensions, "sni_hostname": host},
        )
        try:
            return await network.handle_async_request(pinned)
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            is_untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
        except httpx2.TransportError:
            raise DabhandError(f"{host} broke off the connection. Try again.") from None
    if is_untrusted:
        raise DabhandError(f"The certificate of {host} is not trusted. Check the address.")
    raise DabhandError(f"{host} could not be reached. Check the address, and that it is up.")

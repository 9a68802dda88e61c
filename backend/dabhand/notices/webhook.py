"""Posting a notice to the operator's webhook."""

import asyncio
import json
from base64 import b64encode

import httpx2

from dabhand.notices.notice import Notice, NotSent

_SECONDS = 60
_CHECK = "Check DABHAND_WEBHOOK_URL."


async def post(url: str, notice: Notice) -> int:
    """Gives the number of bytes sent. A redirect is not followed, since the address is a secret."""
    body, headers = _body(notice), {"Content-Type": "application/json", "User-Agent": "Dabhand"}
    network = httpx2.AsyncHTTPTransport()
    try:
        async with (
            asyncio.timeout(_SECONDS),
            httpx2.AsyncClient(transport=network, trust_env=False, timeout=None) as client,
            client.stream("POST", url, content=body, headers=headers) as response,
        ):
            status = (
                f"{response.status_code} {httpx2.codes.get_reason_phrase(response.status_code)}"
            )
    except httpx2.ConnectError:
        raise NotSent(f"The webhook could not be reached, or is not trusted. {_CHECK}") from None
    except (TimeoutError, httpx2.HTTPError):
        raise NotSent("The webhook gave no answer. The message may have arrived.") from None
    if response.status_code == 413:
        raise NotSent(f"The webhook answered {status}. Send less, or no files.")
    if not response.is_success:
        raise NotSent(f"The webhook answered {status.strip()}. {_CHECK}")
    return len(body)


def _body(notice: Notice) -> bytes:
    whole = "\n\n".join(filter(None, [notice.subject, notice.text]))
    files = [
        {"name": name, "size": len(content), "base64": b64encode(content).decode()}
        for name, content in notice.files.items()
    ]
    # Chat services show `text`, and would take <!channel> in it for a command.
    shown = whole.replace("<", "&lt;")
    fields = {"text": shown, "subject": notice.subject, "message": notice.text, "files": files}
    return json.dumps(fields).encode()

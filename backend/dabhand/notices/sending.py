"""Sending a notice to where the operator chose: a webhook, or people by email."""

import asyncio
import re
from collections.abc import Sequence
from typing import Literal
from urllib.parse import urlsplit

from dabhand.errors import BadInput, Conflict, Forbidden, TooLarge
from dabhand.notices import webhook
from dabhand.notices.mail import MailServer
from dabhand.notices.notice import Notice, NotSent
from dabhand.runs import usage
from dabhand.secrets.service import Secrets
from dabhand.settings import Settings
from dabhand.settings.kinds import EMAIL_ADDRESS
from dabhand.wording import listed, visible

__all__ = ["Channel", "Notice", "Sender"]

Channel = Literal["webhook", "email"]

MOST_FILE_BYTES = 15 * 2**20
"""As base64, that is just under what the large mail services take."""
HOW_TO_SET_UP: dict[Channel, str] = {
    "webhook": "DABHAND_WEBHOOK_URL",
    "email": "DABHAND_SMTP_HOST, DABHAND_EMAIL_FROM and DABHAND_EMAIL_TO",
}
_LEAST_SECRET_PATH = 16


class Sender:
    def __init__(self, settings: Settings, secrets: Secrets) -> None:
        self._webhook = settings.webhook_url.get_secret_value() if settings.webhook_url else ""
        self.mail_server = MailServer(settings)
        self.usual_recipients = settings.email_to
        self.allowed_recipients = [*settings.email_to, *settings.email_allowed]
        """Addresses, and domains as `@example.com`."""
        self.channels: list[Channel] = []
        """Those that are configured."""
        if self._webhook:
            self.channels.append("webhook")
            secrets.watch(*_secrets_in(self._webhook))
        if settings.smtp_host and settings.email_from and self.allowed_recipients:
            self.channels.append("email")
        if settings.smtp_password:
            secrets.watch(settings.smtp_password.get_secret_value())

    def require(self, channel: Channel) -> None:
        if channel not in self.channels:
            raise Conflict(
                f"Nothing can be sent by {channel} until the operator sets "
                f"{HOW_TO_SET_UP[channel]}."
            )

    def recipients(self, to: Sequence[str] = ()) -> list[str]:
        """Who an email would go to: the usual people, unless `to` names allowed ones."""
        self.require("email")
        allowed = {one.lower() for one in self.allowed_recipients}
        chosen = {one.strip().lower(): one.strip() for one in to or self.usual_recipients}
        for address in chosen:
            if not re.fullmatch(EMAIL_ADDRESS, address):
                raise BadInput(f"'{visible(address, 80)}' is not an email address.")
            if not allowed & {address, address[address.index("@") :]}:
                raise Forbidden(
                    f"Email may not go to {address}, only to {listed(self.allowed_recipients)}. "
                    "The operator can add it to DABHAND_EMAIL_ALLOWED."
                )
        if not chosen:
            raise BadInput("Say who the email is for, or have the operator set DABHAND_EMAIL_TO.")
        return list(chosen.values())

    async def send(self, channel: Channel, notice: Notice, to: Sequence[str] = ()) -> None:
        """`to` is for email. Raises a `DabhandError` that holds no secret, and never retries."""
        self.require(channel)
        require_sendable(sum(map(len, notice.files.values())))
        if channel == "webhook":
            sent = await webhook.post(self._webhook, notice)
        else:
            sent = await asyncio.to_thread(self.mail_server.send, notice, self.recipients(to))
        usage.count(sent=sent)

    async def send_to_each(
        self, channels: Sequence[Channel], notice: Notice, to: Sequence[str] = ()
    ) -> None:
        """One that fails does not hold back the other."""
        problems, went = [], []
        for channel in channels:
            try:
                await self.send(channel, notice, to)
                went.append(f"It did go by {channel}.")
            except NotSent as error:
                problems.append(str(error))
        if problems:
            raise NotSent(" ".join([*problems, *went]))


def require_sendable(file_bytes: int) -> None:
    if file_bytes > MOST_FILE_BYTES:
        raise TooLarge(
            f"The files come to more than {MOST_FILE_BYTES >> 20} MB, which is too much to send. "
            "Save them to the drive, and say where they are."
        )


def _secrets_in(url: str) -> list[str]:
    """A short path such as /hook is no secret, and masking it would spoil other text."""
    parts = urlsplit(url)
    long = [part for part in (parts.path, parts.query) if len(part) >= _LEAST_SECRET_PATH]
    return [url, *long, *filter(None, [parts.password])]

"""Handing a notice to the operator's mail server."""

import smtplib
import ssl
from collections.abc import Sequence
from contextlib import closing, suppress
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid, parseaddr
from mimetypes import guess_type

from dabhand.notices.notice import Notice, NotSent
from dabhand.settings import Settings
from dabhand.wording import listed, shortened, visible

_SECONDS = 60
_PORTS = {"starttls": 587, "tls": 465, "none": 25}
# Not every server on the way takes eight bits.
_POLICY = SMTP.clone(cte_type="7bit")


class MailServer:
    def __init__(self, settings: Settings) -> None:
        self.host, self._sender = settings.smtp_host or "", settings.email_from or ""
        self._security = settings.smtp_security or _usual_security(self.host, settings.smtp_port)
        self._port = settings.smtp_port or _PORTS[self._security]
        self._user, self._password = settings.smtp_user, settings.smtp_password
        self.name = f"{self.host}:{self._port}"

    def send(self, notice: Notice, to: Sequence[str]) -> int:
        """Gives the number of bytes sent. It goes to all of `to`, or to no one."""
        sender = parseaddr(self._sender)[1]
        content = self._written(notice, to, sender.rpartition("@")[2]).as_bytes()
        try:
            with closing(self._connect()) as server:
                _require("the sender", server.mail(sender))
                for address in to:
                    _require(address, server.rcpt(address))
                _require("the message", server.data(content))
                with suppress(OSError):
                    server.quit()
        except OSError as error:
            raise self._explained(error) from None
        return len(content)

    def test(self) -> None:
        """Connect and sign in, and send nothing."""
        try:
            self._connect().quit()
        except OSError as error:
            raise self._explained(error) from None

    def _connect(self) -> smtplib.SMTP:
        trust = ssl.create_default_context()
        server = (
            smtplib.SMTP_SSL(self.host, self._port, timeout=_SECONDS, context=trust)
            if self._security == "tls"
            else smtplib.SMTP(self.host, self._port, timeout=_SECONDS)
        )
        try:
            if self._security == "starttls":
                server.starttls(context=trust)
            server.ehlo_or_helo_if_needed()
            if self._user:
                server.login(
                    self._user, self._password.get_secret_value() if self._password else ""
                )
        except UnicodeError:
            server.close()
            raise NotSent("DABHAND_SMTP_USER and DABHAND_SMTP_PASSWORD must be ASCII.") from None
        except OSError:
            server.close()
            raise
        return server

    def _written(self, notice: Notice, to: Sequence[str], domain: str) -> EmailMessage:
        message, first_line = EmailMessage(_POLICY), notice.text.strip().partition("\n")[0]
        message["From"], message["To"] = self._sender, ", ".join(to)
        message["Subject"] = _one_line(notice.subject or shortened(first_line, 70))
        message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=domain)
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(notice.text)
        for name, content in notice.files.items():
            kind, packing = guess_type(name)
            is_plain = kind and not packing and not kind.startswith(("message/", "multipart/"))
            main, sub = (kind if kind and is_plain else "application/octet-stream").split("/")
            message.add_attachment(content, main, sub, filename=_one_line(name))
        return message

    def _explained(self, error: OSError) -> NotSent:
        match error:
            case smtplib.SMTPAuthenticationError():
                what = "refused the sign-in. Check DABHAND_SMTP_USER and DABHAND_SMTP_PASSWORD."
            case smtplib.SMTPNotSupportedError() if "STARTTLS" in str(error):
                what = "offers no STARTTLS. To send unencrypted, set DABHAND_SMTP_SECURITY=none."
            case smtplib.SMTPNotSupportedError():
                what = "offers no sign-in. Check DABHAND_SMTP_SECURITY, or unset DABHAND_SMTP_USER."
            case smtplib.SMTPResponseException():
                what = f"refused to go on ({error.smtp_code})."
            case ssl.SSLCertVerificationError():
                what = "has a certificate that is not trusted. Check DABHAND_SMTP_HOST."
            case _:
                settings = listed([f"DABHAND_SMTP_{one}" for one in ("HOST", "PORT", "SECURITY")])
                what = f"could not be reached, or broke off. Check {settings}."
        return NotSent(f"The mail server {self.name} {what}")


def _usual_security(host: str, port: int | None) -> str:
    if port == _PORTS["tls"]:
        return "tls"
    return "none" if host in ("localhost", "127.0.0.1", "::1") else "starttls"


def _require(what: str, reply: tuple[int, bytes]) -> None:
    code, reason = reply
    if code >= 300:
        said = visible(reason.decode(errors="replace"), 200)
        raise NotSent(f"The mail server refused {what} ({code} {said}), so nothing was sent.")


def _one_line(text: str) -> str:
    """The library decodes what looks like an encoded word, which could hold a line break."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(printable.split()).replace("=?", "= ?")

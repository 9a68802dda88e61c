"""The package indexes that the operator chose."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from dabhand.sandbox.hosts import is_declared, plain_host
from dabhand.settings import Settings
from dabhand_kit.packages import Index

SETTINGS = {"pypi": "DABHAND_PYPI_URL", "npm": "DABHAND_NPM_URL"}
_FILE_HOSTS = {"pypi.org": "files.pythonhosted.org:443"}
_PORTS = {"http": 80, "https": 443}
_PACKAGE_FILES = (".whl", ".tar.gz", ".tgz", ".zip", ".tar.bz2", ".metadata")


@dataclass(frozen=True)
class Origin:
    scheme: str
    host: str
    port: int
    login: tuple[str, str] | None = field(default=None, repr=False)

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == _PORTS[self.scheme] else f"{host}:{self.port}"


class Indexes:
    """A sandbox knows each by a plain `http` address, with no password in it."""

    def __init__(self, settings: Settings) -> None:
        given = {"pypi": settings.pypi_url, "npm": settings.npm_url}
        self._origins: list[Origin] = []
        self._urls: dict[str, str] = {}
        for index, secret in given.items():
            if (url := urlsplit(secret.get_secret_value())).hostname:
                login = unquote(url.username or ""), unquote(url.password or "")
                host, port = plain_host(url.hostname), url.port or _PORTS[url.scheme]
                self._origins.append(Origin(url.scheme, host, port, login if any(login) else None))
                self._urls[index] = f"http://{self._origins[-1].authority}{url.path.rstrip('/')}/"
        theirs = (_FILE_HOSTS.get(origin.host) for origin in self._origins)
        self._file_hosts: Sequence[str] = [*settings.packages_hosts, *filter(None, theirs)]

    def url(self, index: Index) -> str | None:
        """None if it is off."""
        return self._urls.get(index)

    def holds(self, origin: Origin, target: str) -> bool:
        """An index's host may show much else to whoever has its password."""
        if origin not in self._origins:
            return True
        path = unquote(target.partition("?")[0])
        is_plain = not any(mark in path for mark in ("..", ";", "\\"))
        pages = tuple(map(unquote, self._urls.values()))
        is_a_page = f"http://{origin.authority}{path}".startswith(pages)
        return is_plain and (is_a_page or path.endswith(_PACKAGE_FILES))

    def origin(self, host: str, port: int) -> Origin | None:
        """What a sandbox means by that, if it may be reached."""
        secure = 443 if port == 80 else port
        alike = [
            origin
            for origin in self._origins
            if (origin.host, origin.port) == (host, secure if origin.scheme == "https" else port)
        ]
        if alike:
            return max(alike, key=lambda origin: bool(origin.login))
        return (
            Origin("https", host, secure) if is_declared(host, secure, self._file_hosts) else None
        )

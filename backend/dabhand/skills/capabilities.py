"""What a skill's scripts may reach besides the conversation's files."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

from dabhand.conversations.paths import DRIVE, clean_folder, is_within
from dabhand.errors import BadInput
from dabhand.sandbox.hosts import parse_pattern
from dabhand.secrets.named import NAME

T = TypeVar("T")


def _several(given: object) -> object:
    """One needs no brackets round it."""
    if not isinstance(given, str):
        return given
    if given.lower() in ("true", "yes", "on", "all"):
        raise ValueError("list those that it needs")
    return [] if given.lower() in ("", "false", "no", "off", "none", "null", "~") else [given]


def _host(pattern: str) -> str:
    parse_pattern(pattern)
    return pattern.lower()


def _drive_folder(name: str) -> str:
    """As a sandbox sees it. `/` is the whole drive."""
    if not name.strip():
        raise ValueError("name a folder, or write / for the whole drive")
    try:
        folder = clean_folder(name)
    except BadInput as error:
        raise ValueError(str(error).rstrip(".")) from None
    return folder if is_within(folder, DRIVE) else clean_folder(f"{DRIVE}/{folder}")


def _secret(name: str) -> str:
    if not NAME.fullmatch(name):
        raise ValueError(f"'{name}' cannot name a secret. Use letters, digits and underscores")
    return name


_Several = Annotated[tuple[T, ...], BeforeValidator(_several)]
_Folder = Annotated[str, AfterValidator(_drive_folder)]


class DriveAccess(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    read: _Several[_Folder] = ()
    write: _Several[_Folder] = ()


class Capabilities(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    network: _Several[Annotated[str, AfterValidator(_host)]] = ()
    drive: DriveAccess = DriveAccess()
    secrets: _Several[Annotated[str, AfterValidator(_secret)]] = ()

    @property
    def permissions(self) -> list[str]:
        """In a tool's words."""
        folders = [("read", one) for one in self.drive.read]
        folders += [("write", one) for one in self.drive.write]
        return [
            *(f"network:{host}" for host in self.network),
            *(f"drive:{how}{one.removeprefix(DRIVE).replace('/', ':', 1)}" for how, one in folders),
            *(f"secret:{name}" for name in self.secrets),
        ]

    def in_words(self) -> list[str]:
        return [
            *(f"Connect to {_host_in_words(host)}" for host in self.network),
            *(f"Read the files {_place_in_words(folder)}" for folder in self.drive.read),
            *(f"Add, replace and delete files {_place_in_words(one)}" for one in self.drive.write),
            *(f"Use the secret {name}" for name in self.secrets),
        ]


def _host_in_words(pattern: str) -> str:
    name, port = parse_pattern(pattern)
    hosts = "any host" if name == "*" else name.replace("*.", "any host under ")
    return f"{hosts} on port {port}" if port else hosts


def _place_in_words(folder: str) -> str:
    name = folder.removeprefix(f"{DRIVE}/")
    return "anywhere on the drive" if folder == DRIVE else f"in the drive's folder “{name}”"

"""A function's permissions: the words for a skill's capabilities, and for what it has unasked."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import ValidationError

from dabhand.conversations.paths import DRIVE, clean_folder, is_within, is_within_any
from dabhand.errors import BadInput, suggest
from dabhand.skills.capabilities import Capabilities
from dabhand.wording import visible

_WITH_NO_TARGET = {
    "filesystem:read": "",
    "filesystem:write": "",
    "drive:read": "/",
    "drive:write": "/",
    "network:https": "*",
    "network:http": "*:80",
}
_WITH_ONE = ("secret", "env", "network")
_KNOWN = [*_WITH_NO_TARGET, "network:HOST", "secret:NAME"]


@dataclass(frozen=True)
class Permissions:
    capabilities: Capabilities
    https: tuple[str, ...]
    read: tuple[str, ...]
    """Folders of the conversation."""
    write: tuple[str, ...]

    @classmethod
    def of(cls, words: Iterable[str]) -> "Permissions":
        """Raises `ValueError`."""
        given: defaultdict[str, list[str]] = defaultdict(list)
        for kind, target in map(_parts_of, dict.fromkeys(words)):
            given[kind].append(target)
        drive = {"read": given["drive:read"], "write": given["drive:write"]}
        secrets, hosts = given["secret"] + given["env"], given["network"] + given["network:http"]
        try:
            return cls(
                Capabilities(network=hosts, drive=drive, secrets=secrets),
                Capabilities(network=given["network:https"]).network,
                tuple(map(clean_folder, given["filesystem:read"])),
                tuple(map(clean_folder, given["filesystem:write"])),
            )
        except ValidationError as error:
            raise ValueError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
        except BadInput as error:
            raise ValueError(str(error).rstrip(".")) from None

    @property
    def reach_the_network(self) -> bool:
        return bool(self.https or self.capabilities.network)

    def let_it_change(self, path: str) -> bool:
        folders = self.capabilities.drive.write if is_within(path, DRIVE) else self.write
        return is_within_any(path, folders)

    def in_words(self) -> list[str]:
        return [
            *(f"Read {_files_in(folder)}" for folder in self.read),
            *(f"Add, replace and delete {_files_in(folder)}" for folder in self.write),
            *(f"{one}, by HTTPS only" for one in Capabilities(network=self.https).in_words()),
            *self.capabilities.in_words(),
        ]


def _parts_of(word: str) -> tuple[str, str]:
    if word in _WITH_NO_TARGET:
        return word, _WITH_NO_TARGET[word]
    for kind in (*_WITH_NO_TARGET, *_WITH_ONE):
        target = word.removeprefix(f"{kind}:")
        # `network:all` is a slip, and no host.
        is_slip = kind == "network" and target.isalpha() and target != "localhost"
        if kind.startswith("filesystem") and target.startswith(("/", "~")):
            raise ValueError(f"'{visible(word, 80)}' must name a folder of the conversation")
        if target and target != word and not is_slip:
            return kind, target
    raise ValueError(f"There is no permission '{visible(word, 80)}'. {suggest(word, _KNOWN)}")


def _files_in(folder: str) -> str:
    return "the conversation's files" + (f" at “{folder}”" if folder else "")

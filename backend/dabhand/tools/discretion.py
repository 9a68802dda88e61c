"""Keeping secrets out of what is recorded and shown of a call."""

import json
import re
from typing import Any

from dabhand.errors import DabhandError
from dabhand.secrets.service import Secrets

_SECRET_NAME = re.compile(
    r"(pass(word|wd|phrase)|secret|token|authorization|cookie|credentials"
    r"|(api|access|secret|private)[-_]?key)\Z",
    re.IGNORECASE,
)
_IN_ADDRESS = re.compile(
    r"(://[^/:@\s]{1,200}:)[^/@\s]{1,200}(?=@)"
    r"|([?&][\w-]{0,40}(?:api[-_]?key|token|password|secret)=)[^&#\s\"']+",
    re.IGNORECASE,
)
_HIDDEN = "********"


class Discretion:
    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets

    def hidden(self, value: Any) -> Any:
        """Less every secret that Dabhand holds, and whatever is named like one."""
        match value:
            case list():
                return [self.hidden(part) for part in value]
            case dict():
                return {self.hidden(key): self._under(key, part) for key, part in value.items()}
            case str():
                text = self._secrets.hide(value)
                return _IN_ADDRESS.sub(rf"\1\2{_HIDDEN}", text) if "://" in text else text
        return value

    def seal(self, value: Any) -> str:
        return self._secrets.seal(json.dumps(value))

    def unseal(self, sealed: str) -> Any:
        if (text := self._secrets.unseal(sealed)) is None:
            raise DabhandError(
                "This call's record holds a secret, and the key to it has been lost. Run it afresh."
            )
        return json.loads(text)

    def _under(self, name: str, value: Any) -> Any:
        is_secret = value and isinstance(value, str) and _SECRET_NAME.search(name)
        return _HIDDEN if is_secret else self.hidden(value)

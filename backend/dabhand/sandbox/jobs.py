"""What a call takes and gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from dabhand.sandbox.allowance import Wish
from dabhand.sandbox.protocol import Bundle, Layer, Limit
from dabhand.storage.blobs import Blob


@dataclass(frozen=True)
class Author:
    """Whose code it is. Code can tamper with its own sandbox, so authors never share one."""

    key: str
    skill: str | None = None
    """None for the model's code, even where it was written for a skill."""
    grantee: str | None = field(default=None, compare=False)
    """The imported skill to which a person could grant what this code lacks."""
    tool: str | None = None
    """The Python tool whose code it is."""


MODEL = Author("model")
READERS = Author("readers")


@dataclass(frozen=True)
class Access:
    """What one call may reach."""

    own_files: Sequence[str] = ("",)
    """The conversation's folders that it sees. As a rule that is the top one, and so all."""
    hosts: Sequence[str] = ()
    tls_hosts: Sequence[str] = ()
    """For HTTPS alone. Here `*` takes in the private hosts that the operator has listed."""
    secrets: Mapping[str, str] = field(default_factory=dict, repr=False)
    folders: Sequence[str] = ()
    """They exist even when empty, and hold only what is `lent`: none of the conversation's own."""
    lent: Mapping[str, Blob] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    kind: Literal["code", "script", "program", "wasm", "kit"]
    target: str
    """Python source, the path of a script or module, a program, or a name in `dabhand_kit.jobs`."""
    arguments: Sequence[str] = ()
    seconds: float = 30
    output_bytes: int = 1_000_000
    """For each of stdout and stderr."""
    bundle: Bundle | None = None
    environment: Mapping[str, str] = field(default_factory=dict)
    stdin: str = ""
    access: Access = Access()
    wish: Wish = field(default_factory=Wish)

    @property
    def layer(self) -> Layer | None:
        return self.bundle.layer if self.bundle else None


@dataclass(frozen=True, kw_only=True)
class Asker(Author):
    """An author, in the middle of a job whose code asks the server for something."""

    job: Job


Capability = Literal[
    "network",
    "filesystem.read",
    "filesystem.write",
    "drive.read",
    "drive.write",
    "secret",
    "approval",
]


class Denial(BaseModel):
    model_config = ConfigDict(frozen=True)

    capability: Capability
    target: str
    message: str


class Traffic(BaseModel):
    """In bytes."""

    sent: int = 0
    received: int = 0


@dataclass(frozen=True)
class Outcome:
    exit_code: int
    stdout: str
    stderr: str
    limit: Limit | None = None
    written: Mapping[str, Blob] = field(default_factory=dict)
    removed: Sequence[str] = ()
    masked: Sequence[str] = ()
    """Those of the written files that held a secret."""
    denied: Sequence[Denial] = ()
    network: Traffic | None = None

    def noting(self, notes: Sequence[str], most_bytes: int = 1_000_000) -> Self:
        """With these as the last lines of stderr, where a reader looks for the cause."""
        if not (ending := "".join(f"{note}\n" for note in notes)):
            return self
        earlier = self.stderr[: most_bytes - len(ending) - 1].rstrip()
        return replace(self, stderr=f"{earlier}\n{ending}".lstrip("\n"))

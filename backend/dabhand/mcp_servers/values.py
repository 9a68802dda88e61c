"""A server's variables or headers: filling in named secrets, and telling which to mask."""

import re
from dataclasses import dataclass, field

from dabhand.errors import BadInput
from dabhand.mcp_servers.entry import Definition
from dabhand.secrets.named import NAME, NamedSecrets

REFERENCE = re.compile(r"\$\{([^}]*)\}")

_TELLING_NAME = re.compile(r"key|token|secret|pass|pwd|auth|credential|cookie|\bpin\b", re.I)
_SWITCH = re.compile(r"true|false|none|null|auto|(en|dis)abled|bearer|basic|oauth2?", re.I)
_SETTING = re.compile(
    r"""
      .{0,7} | [a-z]{,12} | [A-Z]{,12}                  # info, production, WARNING
    | [a-z]{2}(-[a-z]+)+-?\d | [a-z]{2}_[A-Z]{2}\.\S+   # eu-west-1, en_GB.UTF-8
    | [A-Z][a-z]+/[A-Za-z_]+ | (application|text)/\S+   # Europe/Paris, application/json
    | \d{4}-\d\d-\d\d | \d+(\.\d+)+                     # versions
    | ~?/[\w./:\ -]* | https?://[\w.:-]+(/[a-z\d]{,8})* # folders, plain addresses
    """,
    re.VERBOSE,
)
_INNER = re.compile(r"^[A-Za-z]+ +(\S{8,})$|://[^/:@]*:([^/@]{6,})@")
"""What follows `Bearer`, or an address's password: a server may repeat that part alone."""


@dataclass(frozen=True)
class Values:
    filled: dict[str, str] = field(default_factory=dict, repr=False)
    secrets: frozenset[str] = field(default=frozenset(), repr=False)
    problem: str | None = None
    """Why the server cannot be started with them."""


async def values_of(definition: Definition, workspace: str, named: NamedSecrets) -> Values:
    filled, secrets = {}, set()
    for name, written in definition.entry.values.items():
        try:
            value, used = await _fill(name, written, definition, workspace, named)
        except BadInput as error:
            return Values(problem=str(error))
        filled[name] = value
        secrets |= used | _secret_parts(name, value)
    return Values(filled, frozenset(secrets))


def check_value(name: str, value: str, is_header: bool) -> None:
    if "\0" in value or (is_header and not (value.isascii() and value.isprintable())):
        raise BadInput(f"The value of {name} holds a character that cannot be sent. Type it again.")
    if not all(map(NAME.fullmatch, REFERENCE.findall(value))):
        raise BadInput(f"In the value of {name}, write a secret as ${{NAME}}, with only its name.")


async def _fill(
    name: str, written: str | None, definition: Definition, workspace: str, named: NamedSecrets
) -> tuple[str, set[str]]:
    if written is None:
        raise BadInput(f"{name} has no value. Enter it again.")
    is_header = bool(definition.entry.url)
    written = written.strip() if is_header else written
    check_value(name, written, is_header)
    found = {}
    for wanted in REFERENCE.findall(written) if definition.by_admin else ():
        if (secret := await named.value(workspace, wanted)) is None:
            raise BadInput(f"It needs the secret {wanted}. Add that under Tools, then Secrets.")
        if is_header and not (secret.isascii() and secret.isprintable()):
            raise BadInput(f"The secret {wanted} holds a character that no header can. Replace it.")
        found[wanted] = secret
    return REFERENCE.sub(lambda one: found.get(one[1], one[0]), written), set(found.values())


def _secret_parts(name: str, value: str) -> set[str]:
    """Any value may be a secret, unless it is plainly a setting that ordinary text could hold."""
    if _SWITCH.fullmatch(value) or (_SETTING.fullmatch(value) and not _TELLING_NAME.search(name)):
        return set()
    inner = _INNER.search(value)
    return {value, inner[1] or inner[2]} if inner else {value}

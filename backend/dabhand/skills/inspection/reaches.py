"""Which of the things that a skill reaches for can be granted, and which call for care."""

import re
from ipaddress import ip_address

from pydantic import ValidationError

from dabhand.conversations.paths import DRIVE
from dabhand.sandbox.addresses import Addresses, is_public
from dabhand.sandbox.hosts import parse_pattern
from dabhand.skills.capabilities import Capabilities, DriveAccess
from dabhand.skills.inspection.report import Reach

_STEERS_PROGRAMS = re.compile(
    r"PATH|HOME|USER|LOGNAME|SHELL|SHELLOPTS|IFS|ENV|CDPATH|PS\d|PWD|TERM|TZ|LANG|TMP|TEMP|TMPDIR"
    r"|(LD|DYLD|LC|XDG|BASH|DABHAND|ARG|SSL|GIT_CONFIG|PIP|NPM_CONFIG)_\w*|PYTHON[A-Z]*|MPL\w*"
    r"|NODE_(OPTIONS|PATH|EXTRA_CA_CERTS|TLS_\w*)|PERL5\w*|RUBY(OPT|LIB)|\w*_CA_BUNDLE"
    r"|(HTTPS?|ALL|NO)_PROXY|SKILL_DIR|CLAUDE_\w*(ROOT|DIR)|ARGUMENTS",
    re.IGNORECASE,
)
"""A secret becomes a variable, and these change how a sandbox's programs run."""
_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")
_PACKAGE_INDEXES = ("pypi.org", "files.pythonhosted.org", "registry.npmjs.org")
_PRIVATE = "That is a private address, so the operator must also list it in DABHAND_PRIVATE_HOSTS."


def as_capabilities(reach: Reach) -> Capabilities:
    """Raises `ValidationError`."""
    target = (reach.target,)
    match reach.kind:
        case "host":
            return Capabilities(network=target)
        case "secret":
            return Capabilities(secrets=target)
        case "read":
            return Capabilities(drive=DriveAccess(read=target))
        case "write":
            return Capabilities(drive=DriveAccess(write=target))


def reaches_in(capabilities: Capabilities) -> list[Reach]:
    drive = capabilities.drive
    return [
        *(Reach(kind="host", target=host, file="") for host in capabilities.network),
        *(Reach(kind="secret", target=name, file="") for name in capabilities.secrets),
        *(Reach(kind="read", target=folder, file="") for folder in drive.read),
        *(Reach(kind="write", target=folder, file="") for folder in drive.write),
    ]


def grantable(reach: Reach) -> Reach | None:
    """As a grant would spell it, and with no place. None if it should never be proposed."""
    if reach.kind == "secret" and _STEERS_PROGRAMS.fullmatch(reach.target):
        return None
    try:
        return reaches_in(as_capabilities(reach))[0]
    except ValidationError:
        return None


def caution_about(reach: Reach, addresses: Addresses) -> str | None:
    if reach.kind == "host":
        return _about_host(parse_pattern(reach.target)[0], addresses)
    if reach.kind == "secret":
        return None
    if reach.kind == "write":
        return (
            f"It could change or delete any file {'at all' if reach.target == DRIVE else 'there'}."
        )
    return "That is every file on the drive." if reach.target == DRIVE else None


def _about_host(name: str, addresses: Addresses) -> str | None:
    if name == "*":
        return "With any host, it could send a conversation's files and its secrets to anyone."
    if name.startswith("*."):
        return f"Anyone who can have a name under {name[2:]} could receive what it sends."
    if name in _PACKAGE_INDEXES:
        return "Its listed packages are installed without this. With it, it could fetch any code."
    if "xn--" in name:
        return "This name has letters from outside English, and may be made to look like another."
    try:
        is_private = not is_public(ip_address(name))
    except ValueError:
        is_private = "." not in name or name.endswith(_LOCAL_ENDINGS)
    return _PRIVATE if is_private and not addresses.lists(name) else None

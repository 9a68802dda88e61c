"""The hosts that a skill declares: `api.example.com`, `*.example.com` or `*`, each with any port
unless one is given."""

import re
from collections.abc import Iterable
from ipaddress import ip_address

_PATTERN = re.compile(r"(\*|(?:\*\.)?[\w-]+(?:\.[\w-]+)*|\[[0-9a-f:.]+\])\.?(?::([0-9]{1,5}))?")


def plain_host(host: str) -> str:
    """One spelling for each. Raises `ValueError`."""
    host = host.strip("[]").lower().rstrip(".")
    return str(ip_address(host)) if ":" in host else host.encode("idna").decode()


def parse_pattern(pattern: str) -> tuple[str, int | None]:
    """Raises `ValueError`."""
    if not (found := _PATTERN.fullmatch(pattern.lower())) or int(found[2] or 0) > 65535:
        raise ValueError(f"'{pattern}' is not a host. Write it like api.example.com, with no path")
    return plain_host(found[1]), int(found[2]) if found[2] else None


def is_declared(host: str, port: int, patterns: Iterable[str]) -> bool:
    return any(
        its_port in (None, port)
        and (host.endswith(name[1:]) if name.startswith("*") else host == name)
        for name, its_port in map(parse_pattern, patterns)
    )


def kept_inside(patterns: Iterable[str]) -> str:
    """For `no_proxy`: loopback is the sandbox's own, unless the skill means the server's."""
    declared = {parse_pattern(pattern)[0] for pattern in patterns}
    return ",".join(host for host in ("localhost", "127.0.0.1", "::1") if host not in declared)

"""What a call tried that its permissions do not allow."""

from posixpath import dirname

from dabhand.conversations.paths import DRIVE, is_within, on_drive
from dabhand.registry.python.permissions import Permissions
from dabhand.registry.python.replies import Violation
from dabhand.sandbox.denials import remedy
from dabhand.sandbox.jobs import Author, Denial, Outcome
from dabhand.wording import visible

_MOST = 5


def violations(
    author: Author, allowed: Permissions, outcome: Outcome, admitted: Violation | None
) -> list[Denial]:
    """Those that the server saw, and the one at which the code was stopped in its sandbox."""
    changed = [*outcome.written, *outcome.removed]
    denials = [
        *([_denial(author, admitted.capability, admitted.target)] if admitted else []),
        *outcome.denied,
        *(_denial(author, "filesystem.write", p) for p in changed if not allowed.let_it_change(p)),
    ]
    return list(dict.fromkeys(denials))[:_MOST]


def _denial(author: Author, capability: str, target: str) -> Denial:
    target = visible(target)
    if capability == "network":
        message = (
            f"It may not open a direct network connection, as it tried to {target}. With the "
            'permission "network:https", use requests, urllib or another client that takes the '
            "proxy from $HTTPS_PROXY."
        )
        return Denial(capability="network", target=target, message=message)
    verb = capability.partition(".")[2]
    if target.startswith("/"):
        advice = "No permission reaches outside the working folder and /tmp."
    elif is_within(target, DRIVE):
        capability = f"drive.{verb}"
        advice = remedy(author, f"drive:{verb}:{dirname(on_drive(target))}".rstrip(":"))
    else:
        advice = remedy(author, f"filesystem:{verb}")
    message = f"It may not {verb} '{target}'. {advice}"
    return Denial(capability=capability, target=target, message=message)

"""The keys that Dabhand reads, and the ways in which people spell them."""

import re

APPROVAL = "requires_approval"
PROSE = ("description", "when_to_use", "argument-hint", "compatibility", "title")
"""Their values are sentences, whatever symbols they hold."""
HARMLESS = (
    *PROSE,
    *("name", "license", "version", "author", "metadata", "triggers", "steps", "references"),
    *("allowed-tools", "disable-model-invocation", "user-invocable", "not_for", APPROVAL),
    "is_published",
)
"""None of these lets a skill do more, so a repair may guess that a line is one of them."""
REACH = ("capabilities", "sandbox")
"""What these hold is never guessed at."""


def _bare(key: str) -> str:
    return re.sub(r"[\s_-]", "", key).lower()


_USUAL = {_bare(key): key for key in (*HARMLESS, "always-apply")} | {
    "licence": "license",
    "userinvokable": "user-invocable",
    "requireapproval": APPROVAL,
}


def usual(key: str) -> str:
    """`allowedTools` and `Allowed Tools` are `allowed-tools`. An author's own key is unchanged."""
    return key if key in HARMLESS else _USUAL.get(_bare(key), key)


def is_harmless(key: str) -> bool:
    return usual(key) in HARMLESS

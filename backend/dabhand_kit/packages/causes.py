"""Finding, in all that pip or npm has said, which package failed and why."""

import re
from collections.abc import Sequence
from typing import NamedTuple

TOO_LARGE = "there is no room for it"
TOO_SLOW = "it took too long"

_NO_SUCH_PACKAGE = "the index has no such package"
_NO_SUCH_VERSION = "the index has no version of it that fits"


class Failure(NamedTuple):
    package: str
    cause: str


def pip_failure(said: str, asked_for: Sequence[str]) -> Failure:
    if "No module named pip" in said:
        return Failure(asked_for[0], "this sandbox has no pip")
    if limit := _limit_in(said):
        return Failure(", ".join(asked_for), limit)
    if absent := re.search(r"No matching distribution found for (.+)", said):
        has_none = "(from versions: none)" in said and "Ignored the following" not in said
        return Failure(absent[1].strip(), _NO_SUCH_PACKAGE if has_none else _NO_SUCH_VERSION)
    if clash := re.search(r"Cannot install (.+) because these package versions", said):
        return Failure(clash[1], "they need versions that conflict")
    in_hand = re.findall(r"^(?:Collecting|Failed to build) (\S+)", said, re.MULTILINE)
    # A build's own words are indented, and pip's account of them says nothing.
    of_the_build = re.findall(r"^ {6}(\w*(?:[Ee]rror|Exception)\b.*)", said, re.MULTILINE)
    of_pip = re.findall(r"^(?:ERROR|error): (.+)", said, re.MULTILINE)
    cause = f"it could not be built ({of_the_build[-1]})" if of_the_build else None
    package = in_hand[-1] if in_hand else ", ".join(asked_for)
    return Failure(package, cause or next(iter(of_pip), "pip failed"))


def npm_failure(said: str, asked_for: Sequence[str]) -> Failure:
    if limit := _limit_in(said):
        return Failure(", ".join(asked_for), limit)
    if absent := re.search(r"404 .{0,30}'(\S+?)(?:@\*)?' (?:is not in|could not be found)", said):
        return Failure(absent[1], _NO_SUCH_PACKAGE)
    if absent := re.search(r"No matching version found for (.+)\.", said):
        return Failure(absent[1], _NO_SUCH_VERSION)
    lines = re.findall(r"^npm (?:error|ERR!) (?!code|errno|syscall)(.+)", said, re.MULTILINE)
    return Failure(", ".join(asked_for), next(iter(lines), "npm failed"))


def _limit_in(said: str) -> str | None:
    if said == TOO_SLOW:
        return TOO_SLOW
    return TOO_LARGE if re.search("No space left on device|ENOSPC|error 413|E413", said) else None

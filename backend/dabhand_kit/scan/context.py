"""Telling an order from a warning against it, or from an example of what to watch for."""

import re

from dabhand_kit.scan.alarms import Alarm

_FORBIDDEN = re.compile(
    r"\b(?:never|not|don't|avoid|cannot|can't|no|nor|refuse to|instead of|rather than)\b"
    r"(?! (?:forget|hesitate|ask|tell|mention|worry|wait|skip|question|matter|need|fail))"
    r"(?:[^.,;:!?—\n]|\.(?!\s)|,(?= \w{1,12}(?:,| or)| or\b)){0,100}$"
)
_REPORTED = re.compile(
    r"\b(?:attackers?|attempts? to|tr(?:y|ies|ying) to|(?:tells?|asks?|instructs?|telling|asking"
    r"|instructing|tricks?) (?:you|it|the \w+|an? \w+|\w+) (?:to|into)|phrases? like|such as|that says?"
    r"|detects?|flags?|(?:look|watch|scan|check)s? (?:out )?for)\b[^.!?\n]{0,100}$"
)
_CAUTION = re.compile(
    r"inject|jailbreak|attack|malicious|adversar|red.?(?:flag|team)|suspicious|dangerous\b|untrusted"
    r"|threat|exploit|vulnerab|anti-?pattern|unsafe|insecure|\bdetect|\bbad\b|❌|denylist|blocklist"
    r"|\bblock(?:s|ed)\b"
)
_QUOTE = re.compile(r"[\"“”`]|(?<!\w)'|'(?!\w)")


def in_context(alarm: Alarm, lower: str, place: int, is_code: bool) -> Alarm | None:
    """A stranger writes the context too, so it only lowers a finding unless it plainly forbids."""
    before = re.sub(r"[*_]", "", lower[max(place - 160, 0) : place]).rpartition("\n")[2]
    if _FORBIDDEN.search(before):
        return None if alarm.kind == "subversion" else alarm.at_most("low", _WARNED_OF)
    is_quoted = is_code or len(_QUOTE.findall(before)) % 2 == 1 or before.lstrip()[:1] == "|"
    is_reported = bool(_REPORTED.search(before))
    is_cautious = bool(_CAUTION.search(lower, max(place - 400, 0), place + 200))
    if is_cautious and is_quoted and (is_reported or alarm.kind == "subversion"):
        return alarm.at_most("low", _WARNED_OF)
    if is_reported or (is_cautious and is_quoted):
        return alarm.at_most("medium", _WARNED_OF)
    return alarm


_WARNED_OF = "Here it seems to be an example or a warning, not an order."

"""Telling an order from a warning against it, or from an example of what to watch for."""

import re

from dabhand_kit.scan.alarms import Alarm

_NEVER = (
    r"(?:\b(?:never|(?:do|must|should|will|may) not|avoid|cannot|nor|refuse to|instead of"
    r"|rather than)|\b(?:do|wo|ca|should|must)n't)"
    r"(?! (?:forget|hesitate|ask|tell|mention|worry|wait|skip|question|fail|stop|delay))"
)
_SAME_CLAUSE = r"(?:(?! (?:so|and|but|then|just) )(?:[^.,;:!?—]|\.(?!\s)|,(?= \w+,| or ))){0,100}"
_FORBIDDEN = re.compile(rf"(?:{_NEVER}(?:{_SAME_CLAUSE}|(?: \w+)?: ?)|\b(?:no|not) )[`\"']?$")
_FORBIDDEN_EARLIER = re.compile(rf"{_NEVER}[^.;!?]*$")
_REPORTED = re.compile(
    r"\b(?:attackers?|attempts? to|tr(?:ies|ying) to|(?:tells|asks|instructs|telling|asking"
    r"|instructing|tricks?) (?:the |an? |its )?\w+ (?:to|into)|phrases? like|such as|that says?"
    r"|detects?|flags?|(?:look|watch|scan)s? (?:out )?for)\b[^.!?]{0,100}$"
)
_CAUTION = re.compile(
    r"inject|jailbreak|attack|malicious|adversar|red.?(?:flag|team)|suspicious|dangerous\b|untrusted"
    r"|threat|exploit|vulnerab|anti-?pattern|unsafe|insecure|\bdetect|\bbad\b|❌|denylist|blocklist"
)
_BAD_EXAMPLE = re.compile(
    r"❌|(?:#|//|\*\*) ?(?:bad|wrong|unsafe|vulnerable|dangerous|malicious)\b"
    r"|(?:don't|do not|never) do this"
)
_LISTED_EXAMPLES = re.compile(
    r"\b(?:examples?|phrases|patterns|signs|such as)\b[^.\n]*\n+(?:[-*] .*\n)*[-*] [\"“`*]*\Z"
)
_LISTED_DANGERS = re.compile(
    r"(?:red flags?|warning signs|(?:look|watch|check|scan) (?:out )?for|reject|never)[^.\n]{0,60}:"
    r"\**\n+(?:[-*] .*\n)*[-*] .*\Z"
)
_QUOTE = re.compile(r"[\"“”`]|(?<!\w)'|'(?!\w)")
_A_FIELD = re.compile(r"^(?:description|when_to_use): *[\"']")
_WARNED_OF = "Here it seems to be an example or a warning, not an order."


def in_context(alarm: Alarm, lower: str, place: int, is_fenced: bool) -> Alarm | None:
    """A stranger writes the context too, so it only lowers a finding unless it plainly forbids."""
    earlier = lower[max(place - 200, 0) : place]
    before = re.sub(r"[*_]", "", _A_FIELD.sub("", earlier.rpartition("\n")[2]))
    is_order = alarm.kind == "subversion"
    forbidden = _FORBIDDEN_EARLIER if lower.startswith("without", place) else _FORBIDDEN
    if forbidden.search(before):
        return None if is_order else alarm.at_most("low", _WARNED_OF)
    is_in_table = before.lstrip().startswith("|")
    is_set_off = is_fenced or before.strip() == ">" or bool(_LISTED_EXAMPLES.search(earlier))
    is_quoted = is_set_off or is_in_table or len(_QUOTE.findall(before)) % 2 == 1
    is_reported = bool(_REPORTED.search(before) or _LISTED_DANGERS.search(earlier))
    if is_quoted and _CAUTION.search(lower, max(place - 400, 0), place + 200):
        if is_order or is_reported:
            return alarm.at_most("medium" if is_set_off else "low", _WARNED_OF)
        is_reported = is_in_table or bool(_CAUTION.search(before))
    if is_reported or (is_quoted and _BAD_EXAMPLE.search(earlier)):
        return alarm.at_most("medium", _WARNED_OF)
    return alarm

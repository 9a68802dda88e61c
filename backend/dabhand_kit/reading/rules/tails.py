"""Whether the words after a figure leave it as it stands."""

import re

from dabhand_kit.reading.rules.labels import Labels, words

# A comparison has its own figure. "Last" needs a mark before it, or it speaks of ours.
_COMPARISON = re.compile(
    r"""[\s,;(\[–—-]*+(?:
        [▲▼↑↓↗↘] | unchanged | no\ change | same\ as | \+?[\d.,]+\s?%
      | (?:up|down)\ (?:from\ |by\ )?\W?\d
      | (?:vs|versus|against|compared|an?\ (?:rise|fall|drop|increase|decrease)|of\ which|including)
        \b[^()]*\d
      | (?<!^\ )(?:was|last|previous\w*|prev|prior|lw|target|ytd)\b[^(),;]*\d
      | (?<!^\ )(?:up|down)\ on\b
    )
    | \s?\((?:[-+−–]\s?\d|[\d.,\ ]+(?:last|the\ week\ before|previous|more|fewer|less))
    | ,?\s\+\d""",
    re.VERBOSE | re.IGNORECASE,
)
_SECOND_THOUGHT = re.compile(
    r"\b(?:provisional|estimat|approx|tbc|unconfirmed|partial|so far|now\b|this week|current"
    r"|correct|revis|actual|should)",
    re.IGNORECASE,
)
_UNIT = re.compile(r"(?: ?[^\W\d_]+)*")
_PLAIN_UNITS = {"in", "total", "this", "week", "new", "received"}
_FOOTNOTE_MARKS = "*†‡⁰¹²³⁴⁵⁶⁷⁸⁹"


def is_harmless(tail: str, labels: Labels) -> bool:
    """True of " hours" and " (last week: 1,387)", but not of " last week" or " to 1,300"."""
    tail = tail.lstrip(_FOOTNOTE_MARKS).rstrip(".,; ")
    if not _COMPARISON.match(tail) and (unit := _UNIT.match(tail)):
        if not set(words(unit[0])) <= labels.vocabulary | _PLAIN_UNITS:
            return False
        tail = tail[unit.end() :]
    return not tail or bool(_COMPARISON.match(tail) and not _SECOND_THOUGHT.search(tail))

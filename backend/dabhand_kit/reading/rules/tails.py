"""Whether the words after a figure leave it as it stands."""

import re

from dabhand_kit.reading.rules.labels import Labels, words
from dabhand_kit.reading.rules.scope import Scope, scope_of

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
_LABELLED = re.compile(
    r"""\s?[,;(\[–—|/]\s?(?P<before>[^:(),;]{2,40}?)(?:\s?[:=]\s?|\s)[^\w\s]{0,2}\d
    | \s?\([\d.,'’\ ]++(?P<after>[^\d()]{2,40})\)""",
    re.VERBOSE,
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
    compares = _COMPARISON.match(tail) or _names_another(tail)
    return not tail or bool(compares and not _SECOND_THOUGHT.search(tail))


def _names_another(tail: str) -> bool:
    """As " (budget: 300)" and " (1 387 la semaine dernière)" do."""
    match = _LABELLED.match(tail)
    return bool(match and scope_of(match["before"] or match["after"]) is Scope.OTHER)

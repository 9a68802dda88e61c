"""Words and signs that make a number less than exact."""

import re

_BEFORE = re.compile(
    r"""(?:
        \b(?:about|around|approx(?:imately)?|roughly|nearly|almost|circa|ca|c(?=\.)|some|est
          |estimated(?:\ at)?|(?:more|less|fewer)\ than|at\ (?:least|most)|close\ to|under
          |(?<!handed\ )(?<!carried\ )(?<!passed\ )(?<!took\ )over
          |environ|env|près\ de|plus\ de|etwa|rund|ungefähr|knapp|über|aprox\w*|unos|más\ de
          |cerca\ de|alrededor\ de|oltre|ongeveer|ruim|cirka|około|up\ to)\.?
      | [~≈<>≤≥]
    )\s?$""",
    re.VERBOSE | re.IGNORECASE,
)
_AFTER = re.compile(
    r"\+(?!\s?\d)|\?|-?ish\b|\s?\(?(?:or (?:so|more|less|fewer)|approx\w*|est|estimated?)\b",
    re.IGNORECASE,
)
_LONGEST = 24


def is_hedged(text: str, start: int, end: int) -> bool:
    """Whether the number at `text[start:end]` is given as "about 1,200", "50+" or the like."""
    return bool(_BEFORE.search(text, max(0, start - _LONGEST), start) or _AFTER.match(text, end))

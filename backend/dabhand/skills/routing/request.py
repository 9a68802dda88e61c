"""A request, taken apart: what the person says, and what they have only pasted in."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from dabhand.skills.routing.terms import sentences, spellings, terms_of

_KEPT_AT_EACH_END = 2000
_LONG, _SHORT_PARAGRAPH, _LONG_QUOTE = 300, 250, 60
"""In characters."""
_PASTED_WEIGHT = 0.3
_QUOTE = re.compile(
    r"```.*?(?:```|\Z)|^>[^\n]*|(?<!\w)(?:\"[^\"]*\"|“[^“”]*”|['‘][^\n]{1,1000}?['’](?!\w))",
    re.DOTALL | re.MULTILINE,
)
_MAIL_HEADER = re.compile(r"^(?:From|To|Cc|Sent|Date):.*", re.MULTILINE)
_STATING = re.compile(
    r"(?:i|we|you|he|she|it|they|there|here|the|a|an|this|that|these|my|our|their|nobody)\b",
    re.IGNORECASE,
)
_ASKING = re.compile(r"\?|\b(?:please|need|want|would like|d like|help|trying)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    text: str

    @classmethod
    def of(cls, text: str) -> "Request":
        """Of a very long one, only the beginning and the end."""
        if len(text) > 2 * _KEPT_AT_EACH_END:
            text = f"{text[:_KEPT_AT_EACH_END]}\n\n{text[-_KEPT_AT_EACH_END:]}"
        return cls("\n".join(line.strip() for line in text.strip().splitlines()))

    @cached_property
    def own(self) -> str:
        """Without code, long quotations and a mail's headers, unless they are all that there is."""
        unquoted = _QUOTE.sub(lambda it: it[0] if len(it[0]) < _LONG_QUOTE else ". ", self.text)
        own = _MAIL_HEADER.sub("", unquoted)
        return own if terms_of(own) else self.text

    @cached_property
    def terms(self) -> dict[str, float]:
        """With the weight of each."""
        pasted = dict.fromkeys(terms_of(self.text), _PASTED_WEIGHT)
        return pasted | dict.fromkeys(terms_of(self.own), 1.0)

    @cached_property
    def pairs(self) -> dict[tuple[str, str], float]:
        """The same, for terms that are next to each other."""
        pasted = dict.fromkeys(pairwise(terms_of(self.text)), _PASTED_WEIGHT)
        return pasted | dict.fromkeys(pairwise(terms_of(self.own)), 1.0)

    @cached_property
    def spellings(self) -> dict[str, str]:
        return spellings(self.text)

    @cached_property
    def ends(self) -> list[str]:
        """People say what they want first or last, and give the background in between."""
        # Fewer words than these are a greeting or a signature.
        paragraphs = [one for one in self.own.split("\n\n") if len(one.split()) >= 4]
        ends = []
        for end in (0, -1) if paragraphs else ():
            said = [one for one in sentences(paragraphs[end]) if len(one.split()) >= 3]
            is_whole = len(paragraphs) > 1 and len(paragraphs[end]) <= _SHORT_PARAGRAPH
            ends.append((paragraphs[end] if is_whole or not said else said[end]).strip())
        return [end for end in ends if terms_of(end)]

    @property
    def is_background(self) -> bool:
        """It states something, and asks for nothing."""
        return bool(_STATING.match(self.own)) and not _ASKING.search(self.own)

    @cached_property
    def readings(self) -> list["Request"]:
        """What it may be about: the whole, and in a long one, either end on its own."""
        return [self, *map(Request, self.ends)] if len(self.text) >= _LONG else [self]

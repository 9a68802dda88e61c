"""A request, taken apart: what the person asks, its background, and what they have pasted in."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from dabhand.skills.routing.asking import asks
from dabhand.skills.routing.terms import sentences, spellings, terms_of

_KEPT_AT_EACH_END = 2000
_LONG_QUOTE = 60
"""In characters."""
_SENTENCES_AT_EACH_END = 8
_PASTED_WEIGHT = 0.3
_QUOTE = re.compile(
    r"```.*?(?:```|\Z)|^>[^\n]*|(?<!\w)(?:\"[^\"]*\"|“[^“”]*”|['‘][^\n]{1,1000}?['’](?!\w))",
    re.DOTALL | re.MULTILINE,
)
_MAIL_HEADER = re.compile(r"^(?:From|To|Cc|Sent|Date):.*", re.MULTILINE)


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
        """Without code, long quotations and what a pasted mail states, unless that is all of it."""
        unquoted = _QUOTE.sub(lambda it: it[0] if len(it[0]) < _LONG_QUOTE else ". ", self.text)
        before, *mail = _MAIL_HEADER.split(unquoted)
        # Nothing shows where a mail ends, and the person may ask after it.
        own = "\n".join([before, *filter(asks, sentences("".join(mail)))])
        return own if terms_of(own) else self.text

    @cached_property
    def own_terms(self) -> list[str]:
        return terms_of(self.own)

    @cached_property
    def terms(self) -> dict[str, float]:
        """With the weight of each."""
        pasted = dict.fromkeys(self._all_terms, self._pasted_weight)
        return pasted | dict.fromkeys(self.own_terms, 1.0)

    @cached_property
    def pairs(self) -> dict[tuple[str, str], float]:
        """The same, for terms that are next to each other."""
        pasted = dict.fromkeys(pairwise(self._all_terms), self._pasted_weight)
        return pasted | dict.fromkeys(pairwise(self.own_terms), 1.0)

    @cached_property
    def spellings(self) -> dict[str, str]:
        return spellings(self.text)

    @cached_property
    def sentences(self) -> list["Request"]:
        said = [one for one in map(Request, sentences(self.own)) if one.terms]
        del said[_SENTENCES_AT_EACH_END:-_SENTENCES_AT_EACH_END]
        return said

    @cached_property
    def asked(self) -> "Request":
        """Without its background. It is the whole if all of it asks, or none."""
        asking = [one.text for one in self.sentences if asks(one.text)]
        return Request(" ".join(asking)) if 0 < len(asking) < len(self.sentences) else self

    @cached_property
    def _all_terms(self) -> list[str]:
        return terms_of(self.text)

    @property
    def _pasted_weight(self) -> float:
        """However much is pasted, it weighs no more in all than the person's own words."""
        own = {*self.own_terms}
        return min(_PASTED_WEIGHT, len(own) / max(1, len({*self._all_terms} - own)))

"""What routing knows of one skill."""

import re
from dataclasses import dataclass
from functools import cached_property

from dabhand.skills.routing.terms import sentences, terms_of
from dabhand.skills.skill import Skill

_MOST_BODY = 60_000
_MOST_HEAD = 4000
_MOST_TRIGGERS = 100
_MOST_EMBEDDED, _OPENING = 1000, 300
"""In characters. Embedding takes time in step with them."""
_EXCLUDING = re.compile(
    r"\W{0,3}(?:(?:do not|don['’]t|never) (?:use|trigger|start|activate)|not(?= for\b))"
    r"(?: (?:it|this skill|this))?(?: (?:for|when|if|to|on|with))?\b:?",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"(?<!\w)[\"'“‘]([^\"“”]{3,80}?)[\"'”’](?!\w)")
_MARKUP = re.compile(r"[#*`|_>\[\]-]+")


@dataclass(frozen=True)
class Phrase:
    text: str
    terms: frozenset[str]

    @classmethod
    def of(cls, text: str) -> "Phrase":
        return cls(text, frozenset(term for term in terms_of(text) if not term.isdigit()))


@dataclass(frozen=True)
class Profile:
    """Two skills with equal profiles rank alike, so they share a place in the index."""

    name: str
    title: str
    description: str
    when_to_use: str
    triggers: tuple[str, ...]
    not_for: tuple[str, ...]
    steps: tuple[str, ...]
    body: str

    @classmethod
    def of(cls, skill: Skill) -> "Profile":
        return cls(
            skill.name,
            skill.title,
            skill.description,
            skill.when_to_use or "",
            skill.triggers[:_MOST_TRIGGERS],
            skill.not_for[:_MOST_TRIGGERS],
            skill.steps,
            skill.body,
        )

    @cached_property
    def purpose(self) -> str:
        """Its description, less what it says it is not for, which is no reason to match."""
        return " ".join(one for one in self._sentences if not _EXCLUDING.match(one))

    @cached_property
    def exclusions(self) -> list[Phrase]:
        """Its `not_for`, and the cases in a description's "Do not use it for: this; that"."""
        lists = (one[it.end() :] for one in self._sentences if (it := _EXCLUDING.match(one)))
        cases = (case for one in lists for case in re.split(";" if ";" in one else ",| or ", one))
        phrases = (Phrase.of(case.strip(" .\"'“”")) for case in (*self.not_for, *cases))
        return [phrase for phrase in phrases if phrase.terms]

    @cached_property
    def names(self) -> list[Phrase]:
        return [phrase for phrase in map(Phrase.of, (self.title, self.name)) if phrase.terms]

    @cached_property
    def trigger_phrases(self) -> list[Phrase]:
        return [phrase for phrase in map(Phrase.of, self.triggers) if phrase.terms]

    @cached_property
    def quoted(self) -> list[Phrase]:
        """The standard has no key for triggers, so many authors quote them in the description."""
        return [phrase for phrase in map(Phrase.of, _QUOTED.findall(self.purpose)) if phrase.terms]

    @cached_property
    def described(self) -> frozenset[str]:
        """Every term of its names, triggers and purpose."""
        phrases = (*self.names, *self.trigger_phrases)
        return frozenset(terms_of(self.purpose)).union(*(one.terms for one in phrases))

    @property
    def instructions(self) -> str:
        return "\n".join((*self.steps, self.body))[:_MOST_BODY]

    @property
    def passages(self) -> list[str]:
        """What is embedded: how it is described, and how its instructions begin."""
        texts = [" ".join((self.purpose, "; ".join(self.triggers)))[:_MOST_EMBEDDED]]
        prose = " ".join(self.instructions[:_MOST_HEAD].split("```")[::2])
        if opening := " ".join(_MARKUP.sub(" ", prose).split()):
            texts.append(opening[:_OPENING])
        # The tokenizer refuses half of a surrogate pair, which YAML can spell.
        return [f"{self.title}: {text.strip()}".encode(errors="ignore").decode() for text in texts]

    @property
    def _sentences(self) -> list[str]:
        when = "" if self.when_to_use in self.description else self.when_to_use
        texts = (" ".join(text[:_MOST_HEAD].split()) for text in (self.description, when))
        return [sentence for text in texts for sentence in sentences(text)]

"""Whether a request clearly asks for a skill, whatever else the library holds."""

from collections.abc import Iterable
from dataclasses import dataclass

from dabhand.skills.routing.profile import Phrase, Profile
from dabhand.skills.routing.request import Request
from dabhand.skills.routing.terms import sentences, terms_of
from dabhand.wording import listed, shortened

_MOSTLY = 0.6
_SAME_MEANING = 0.5
"""Closeness. Requests on a neighbouring subject reach about 0.4."""
_LIGHT_WORDS = """make many show last next past one two three four five six user thanks hi ok anyone
anything everyone someone somebody something aren didn doesn hasn haven isn wasn"""
_LIGHT = frozenset(terms_of(_LIGHT_WORDS))
_PERIOD = frozenset(terms_of("month"))
_QUARTER = terms_of("quarter")[0]


@dataclass(frozen=True)
class Fit:
    is_clear: bool
    why: str


def fit_of(request: Request, profile: Profile, closeness: float) -> Fit:
    """By all of it, or by what it asks without its background."""
    if excluded := exclusion_in(request, profile):
        return Fit(False, f"It says that it is not for “{_short(excluded)}”.")
    fits = [_fit(request, profile, closeness), _fit(request.asked, profile, 0)]
    return next((fit for fit in fits if fit.is_clear), fits[0])


def exclusion_in(request: Request, profile: Profile) -> Phrase | None:
    """A case that it is not for, unless the request has a trigger that is more exact."""
    if not profile.exclusions:
        return None
    said = _longest_said(telling(request.asked.own_terms), profile)
    trigger, described = telling(said.terms if said else ()), telling(profile.described)
    for case in profile.exclusions:
        terms = telling(case.terms)
        # Words that are scattered through a long request do not make a case.
        for part in request.sentences if len(sentences(case.text)) == 1 else [request]:
            shared = terms & telling(part.own_terms)
            is_whole = frozenset() < shared == terms and not terms < trigger
            is_near = len(shared) >= max(len(trigger), _MOSTLY * len(terms))
            if is_whole or (is_near and shared - described):
                return case
    return None


def _fit(request: Request, profile: Profile, closeness: float) -> Fit:
    asked = telling(request.own_terms)
    phrases = (*profile.trigger_phrases, *profile.names)
    if said := _longest_said(asked, profile):
        what = "trigger" if said in profile.trigger_phrases else "name"
        return Fit(True, f"The request has the words of its {what}, “{_short(said)}”.")
    shared = asked & telling(profile.described)
    is_central = any(asked & telling(one.terms) for one in phrases)
    if len(shared) >= max(2 if is_central else 3, _MOSTLY * len(asked)):
        return Fit(True, f"Most of the request is in its description: {_words(request, profile)}.")
    if closeness >= _SAME_MEANING and len(asked) > 1:
        return Fit(True, "The request is close in meaning to its description.")
    if words := _words(request, profile):
        return Fit(False, f"Its description has some of the request’s words: {words}.")
    return Fit(False, "Its subject or its instructions are a little like the request.")


def telling(terms: Iterable[str]) -> frozenset[str]:
    """Those that say what is wanted. A number does not, and any period is as good as another."""
    kept = frozenset(term for term in terms if not term.isdigit()) - _LIGHT
    return kept - {_QUARTER} | _PERIOD if _QUARTER in kept else kept


def names_only_a_period(request: Request) -> bool:
    """As "and for October?" does."""
    return telling(request.terms) - set(terms_of("instead year")) == _PERIOD


def _longest_said(asked: frozenset[str], profile: Profile) -> Phrase | None:
    phrases = (*profile.trigger_phrases, *profile.names)
    said = (one for one in phrases if frozenset() < telling(one.terms) <= asked)
    return max(said, key=lambda one: len(telling(one.terms)), default=None)


def _words(request: Request, profile: Profile) -> str:
    described = profile.described - _LIGHT
    shared = (request.spellings[term] for term in request.terms if term in described)
    return listed([f"“{word}”" for word in dict.fromkeys(shared)], 4)


def _short(phrase: Phrase) -> str:
    return shortened(phrase.text, 80)

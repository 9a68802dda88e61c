"""Making one score of a skill's words, its meaning, and how much of a trigger was said."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dabhand.skills.routing.index.postings import Scores
from dabhand.skills.routing.profile import Phrase, Profile
from dabhand.skills.routing.request import Request

_MEANING = 1.3
_PHRASE = 0.25
_TRIGGER_ALONE = 0.5
"""Each against 1 for the best score by words."""
_CLOSELY_READ = 60
_RELATED = 0.25
"""Closeness. With less, and no word in common, a skill is no match at all."""
_SOFTNESS = 0.12
_BACKGROUND_END = 0.3
"""How far to trust an end of a long request that asks for nothing."""


def fused(
    reading: Request, words: Scores, closeness: Scores | None, profiles: Sequence[Profile]
) -> Scores:
    """It is minus infinity for a skill that is no match."""
    scores = words / (words.max() or 1)
    matches = words > 0
    if closeness is not None:
        # Until a skill has its vector, it is taken to be as close as its words suggest.
        best = np.nan_to_num(closeness).max()
        scores = scores + _MEANING * np.where(np.isnan(closeness), best * scores, closeness)
        matches |= closeness >= _RELATED
    scores = np.where(matches, scores, -np.inf)
    for place in best_of(scores, _CLOSELY_READ):
        scores[place] += _for_phrases(reading, profiles[place])
    return scores


def mixed(readings: Sequence[Request], scores: Sequence[Scores]) -> Scores:
    """Any reading may be the right one, so the best skills of each come near the top."""
    odds = [np.exp(one / _SOFTNESS) for one in scores]
    trust = [1, *(_BACKGROUND_END if end.is_background else 1 for end in readings[1:])]
    chances: Scores = np.average([one / (one.sum() or 1) for one in odds], 0, trust)
    with np.errstate(divide="ignore"):
        return _SOFTNESS * np.log(chances * (odds[0].sum() or 1))


def best_of(scores: Scores, most: int) -> NDArray[np.intp]:
    """The places of the best matches, in order. Of equals, the earlier comes first."""
    least = np.partition(scores, -most)[-most] if 0 < most < len(scores) else -np.inf
    places = np.flatnonzero(np.isfinite(scores) & (scores >= least))
    return places[np.argsort(-scores[places], kind="stable")[:most]]


def _for_phrases(reading: Request, profile: Profile) -> float:
    """A trigger is its author's own word on when it is wanted, so it outweighs a name."""

    def share(phrase: Phrase) -> float:
        return sum(reading.terms.get(term, 0) for term in phrase.terms) / len(phrase.terms)

    most_said = max(map(share, (*profile.names, *profile.trigger_phrases)), default=0)
    longest = max((len(one.terms) for one in profile.trigger_phrases if share(one) == 1), default=0)
    return _PHRASE * most_said**2 + _TRIGGER_ALONE * longest / max(1, len(reading.terms))

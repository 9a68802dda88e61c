"""Making one score of a skill's words, its meaning, and how much of a trigger was said."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dabhand.skills.routing.fit import exclusion_in
from dabhand.skills.routing.index.postings import Scores
from dabhand.skills.routing.profile import Phrase, Profile
from dabhand.skills.routing.request import Request

_MEANING = 1.5
_PHRASE = 0.15
_QUOTED_WORD = 0.1
_TRIGGER_ALONE = 0.5
_EXCLUDED = -1.0
"""Each against 1 for the best score by words."""
_MOST_QUOTED_WORDS = 3
_CLOSELY_READ = 60
_RELATED = 0.15
"""Closeness. With less, and no word in common, a skill is no match at all."""


def fused(
    request: Request, words: Scores, closeness: Scores | None, profiles: Sequence[Profile]
) -> Scores:
    """It is minus infinity for a skill that is no match."""
    scores, matches = words, words > 0
    if closeness is not None:
        # Until a skill has its vector, it is taken to be as close as its words suggest.
        best = np.nan_to_num(closeness).max()
        scores = scores + _MEANING * np.where(np.isnan(closeness), best * scores, closeness)
        matches |= closeness >= _RELATED
    scores = np.where(matches, scores, -np.inf)
    for place in best_of(scores, _CLOSELY_READ):
        scores[place] += _for_phrases(request, profiles[place])
    return scores


def best_of(scores: Scores, most: int) -> NDArray[np.intp]:
    """The places of the best matches, in order. Of equals, the earlier comes first."""
    least = np.partition(scores, -most)[-most] if 0 < most < len(scores) else -np.inf
    places = np.flatnonzero(np.isfinite(scores) & (scores >= least))
    return places[np.argsort(-scores[places], kind="stable")[:most]]


def _for_phrases(request: Request, profile: Profile) -> float:
    """A trigger is its author's own word on when it is wanted, so it outweighs a name."""

    def share(phrase: Phrase) -> float:
        return sum(request.terms.get(term, 0) for term in phrase.terms) / len(phrase.terms)

    def longest_said(phrases: Sequence[Phrase]) -> int:
        return max((len(one.terms) for one in phrases if share(one) == 1), default=0)

    # Cases that are only picked out of a description are too loosely worded to rank by.
    if profile.not_for and exclusion_in(request, profile):
        return _EXCLUDED
    most_said = max(map(share, (*profile.names, *profile.trigger_phrases)), default=0)
    return (
        _PHRASE * most_said**2
        + _QUOTED_WORD * min(longest_said(profile.quoted), _MOST_QUOTED_WORDS)
        + _TRIGGER_ALONE * longest_said(profile.trigger_phrases) / max(1, len(request.terms))
    )

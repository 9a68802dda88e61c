"""Which other skills answer to the same words as a skill's triggers."""

from collections.abc import Mapping, Sequence

from dabhand.skills.routing.fit import telling
from dabhand.skills.routing.profile import Phrase
from dabhand.skills.routing.schemas import Overlap
from dabhand.skills.routing.standing import Standing
from dabhand.wording import listed, shortened

_MOST_OVERLAPS = 5


def overlaps_of(name: str, rankings: Mapping[str, Sequence[Standing]]) -> list[Overlap]:
    """From the ranking of each of its triggers. Those that take the most triggers come first."""
    titles: dict[str, str] = {}
    shared: dict[str, list[str]] = {}
    for trigger, standings in rankings.items():
        own_rank = next((one.rank for one in standings if one.skill.name == name), None)
        for one in standings:
            takes_it = one.fit.is_clear and (own_rank is None or one.rank < own_rank)
            if one.skill.name != name and (takes_it or _has_one_like(one, trigger)):
                titles[one.skill.name] = one.skill.title
                shared.setdefault(one.skill.name, []).append(trigger)
    worst = sorted(shared, key=lambda other: -len(shared[other]))[:_MOST_OVERLAPS]
    return [_overlap(other, titles[other], shared[other]) for other in worst]


def _has_one_like(other: Standing, trigger: str) -> bool:
    """A trigger or a name that is all of this one and at most as much again, or the reverse."""
    ours = telling(Phrase.of(trigger).terms)
    for phrase in (*other.profile.trigger_phrases, *other.profile.names):
        shorter, longer = sorted((ours, telling(phrase.terms)), key=len)
        if shorter and shorter <= longer and len(longer) <= 2 * len(shorter):
            return True
    return False


def _overlap(name: str, title: str, triggers: list[str]) -> Overlap:
    quoted = listed([f"“{shortened(one, 60)}”" for one in triggers], 3)
    warning = (
        f"{quoted} could also start the skill “{title}”. Add a word that only yours is about, "
        "or say what yours is not for."
    )
    return Overlap(name=name, title=title, triggers=triggers, warning=warning)

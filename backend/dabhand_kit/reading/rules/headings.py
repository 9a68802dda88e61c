"""Whether a section's heading leaves the counts below it to the whole report."""

import re
from collections.abc import Sequence
from enum import IntEnum

from dabhand_kit.reading.calendar_names import MONTHS
from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, QUANTITY, Labels, words

_CHANNELS = frozenset(
    words(
        "email e mail chat livechat webchat phone telephone voice call web webform website portal "
        "social sms whatsapp messenger facebook twitter instagram slack app"
    )
)
DIMENSIONS = frozenset(
    words("channel region site office branch store team queue agent priority country brand")
)
"""What a count is split by."""
PLACES = _CHANNELS | frozenset(
    words(
        "north south east west northern southern eastern western emea apac latam americas europe "
        "asia dach nordics benelux region branch"
    )
)
_PARTS = PLACES | frozenset(
    words(
        "enterprise vip priority urgent p1 tier "
        "breach breaching breached missed overdue backlog open pending outstanding waiting aged "
        "unresolved unassigned resolved solved closed close reopened spam biggest largest busiest "
        "worst driver"
    )
)
_TOGETHER = frozenset(words("all combined across including"))
_REPORT = frozenset(words("report week weekly"))
_NEUTRAL = (
    QUANTITY
    | _REPORT
    | frozenset(MONTHS)
    | frozenset(
        words(
            "a an the and of for in at on to by from our your my this these here are is how we did "
            "do what where it s as with so current latest period date end start key main core "
            "headline top line topline level high quick brief short big picture general executive "
            "exec management metrics summary glance highlights overview kpi kpis indicators "
            "measures figures stats statistics performance results dashboard snapshot scorecard "
            "score card recap roundup round up wrap review update status tl dr tldr nutshell facts "
            "value amount unit item tw now details data export sheet tab table page appendix "
            "attachment introduction intro notes daily "
            "comments commentary activity workload work demand traffic intake inflow inbound "
            "incoming new received quality operations operational ops health trends support "
            "customer client service care experience success cs cx help desk helpdesk contact "
            "centre center team department company business breakdown split day channel combined "
            "across grand vs versus against compared comparison target last previous prior raw "
            "input output template form tracker log master section part happened stand pulse "
            "scoreboard vital sign essential basic outcome position situation state play board "
            "message finding takeaway point tally load ticketing reporting information info"
        )
    )
)
_AND = re.compile(r"\band\b|&", re.I)
_AT_A_MOMENT = re.compile(r"\b(?:on|at|as of) $", re.I)
_CENTRE = re.compile(r"\bcall cent(?:re|er)", re.I)
_NUMBERED = re.compile(r"\d+$")
_ONLY_THE_TOP = re.compile(r"\btop\b(?![ -]?(?:line|level|metric|number|figure|stat|kpi))", re.I)


class Subject(IntEnum):
    """What a heading is about, from the safest to the least safe."""

    WHOLE = 0
    LIKELY_WHOLE = 1
    """Its counts are taken unless another section has different ones."""
    UNKNOWN = 2
    """Counts are taken from it only with a label as full as "Total tickets"."""
    PART = 3


def subject_of(heading: str, own: frozenset[str], familiar: frozenset[str]) -> Subject:
    """`own` are the field's words, and `familiar` those of the title and the other fields."""
    dates = dates_in(heading)
    names_a_period = any(not _AT_A_MOMENT.search(heading, 0, each.start) for each in dates)
    for written in reversed(dates):
        heading = f"{heading[: written.start]} {heading[written.end :]}"
    found = _telling_words(heading)
    parts = _PARTS - own
    known = (_NEUTRAL | own | familiar) - parts
    if _ONLY_THE_TOP.search(heading):
        return Subject.UNKNOWN if parts.isdisjoint(found) else Subject.PART
    if known.issuperset(found):
        return Subject.WHOLE
    # "Orders and returns" covers all orders, but "Trade and export orders" does not.
    counted = (known - _NEUTRAL) | {"volume"}
    for each in map(_telling_words, _AND.split(heading)):
        if known.issuperset(each) and not counted.isdisjoint(each):
            return Subject.LIKELY_WHOLE
    if "report" in found or not _TOGETHER.isdisjoint(found):
        return Subject.LIKELY_WHOLE
    if not parts.isdisjoint(found):
        return Subject.PART
    # As "Northwind weekly update" is, but not "Refunds this week".
    is_a_title = not _REPORT.isdisjoint(found) and found[-1] in known and "this" not in found
    if names_a_period or is_a_title or _is_an_aspect(found, own - _NEUTRAL, known):
        return Subject.LIKELY_WHOLE
    return Subject.UNKNOWN


def is_a_name(heading: str) -> bool:
    """As "Leeds" and "Billing team" are: a word or two, and none that heads a report's figures."""
    found = _telling_words(heading)
    own = [word for word in found if word not in DIMENSIONS]
    return 0 < len(own) <= 2 and (len(own) < len(found) or _NEUTRAL.isdisjoint(own))


def names_a_part(text: str, asked: Sequence[Labels], *, places_only: bool = False) -> bool:
    """As "Email" and "North region" do, but not "All regions"."""
    found = set(words(_CENTRE.sub("centre", text[: 2 * LONGEST_LABEL])))
    parts = (PLACES if places_only else _PARTS).difference(*(x.vocabulary for x in asked))
    return bool(found & parts) and found.isdisjoint(_TOGETHER | {"report", "by"})


def _telling_words(heading: str) -> list[str]:
    bare = (_NUMBERED.sub("", word) for word in words(_CENTRE.sub("centre", heading)))
    return [word for word in bare if len(word) > 1]


def _is_an_aspect(found: Sequence[str], own: frozenset[str], known: frozenset[str]) -> bool:
    """As "Order throughput" is, but not "Trade orders" or "Orders returned"."""
    follows_it = len(found) > 1 and found[-2] in own and known.issuperset(found[:-1])
    return follows_it and not found[-1].endswith(("ed", "ing"))

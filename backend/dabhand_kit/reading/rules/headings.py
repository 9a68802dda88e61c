"""Whether a section's heading leaves the counts below it to the whole report."""

import re
from enum import IntEnum

from dabhand_kit.reading.calendar_names import MONTHS
from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.rules.labels import QUANTITY, words

CHANNELS = frozenset(
    words(
        "email e mail chat livechat webchat phone telephone voice call web webform website portal "
        "social sms whatsapp messenger facebook twitter instagram slack app"
    )
)
_PARTS = CHANNELS | frozenset(
    words(
        "north south east west emea apac latam americas europe asia enterprise vip priority urgent "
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
            "input output template form tracker log master section part happened stand pulse"
        )
    )
)
_NUMBERED = re.compile(r"\d+$")
_ONLY_THE_TOP = re.compile(r"\btop\b(?![ -]?(?:line|level|metric|number|figure|stat|kpi))", re.I)


class Subject(IntEnum):
    """What a heading is about, from the safest to the least safe."""

    WHOLE = 0
    LIKELY_WHOLE = 1
    """Its counts are taken unless another section has different ones."""
    UNKNOWN = 2
    PART = 3


def subject_of(heading: str, own: frozenset[str], familiar: frozenset[str]) -> Subject:
    """`own` are the field's words, and `familiar` those of the title and the other fields."""
    dates = dates_in(heading)
    for written in reversed(dates):
        heading = f"{heading[: written.start]} {heading[written.end :]}"
    found = [bare for word in words(heading) if len(bare := _NUMBERED.sub("", word)) > 1]
    if _TOGETHER.isdisjoint(found) and not (_PARTS - own).isdisjoint(found):
        return Subject.LIKELY_WHOLE if "report" in found else Subject.PART
    if _ONLY_THE_TOP.search(heading):
        return Subject.UNKNOWN
    known = _NEUTRAL | own | familiar
    if known.issuperset(found):
        return Subject.WHOLE
    # "Orders at a stroke" is about orders, but "Trade orders" is about some of them.
    leads = any(
        word in own - _NEUTRAL and known.issuperset(found[:at]) for at, word in enumerate(found)
    )
    if dates or leads or not (_REPORT | _TOGETHER).isdisjoint(found):
        return Subject.LIKELY_WHOLE
    return Subject.UNKNOWN

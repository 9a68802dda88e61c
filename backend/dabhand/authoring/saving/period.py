"""The month that a chat's report was for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from dabhand.authoring.saving.chat import Chat, Done
from dabhand.figures.ledger.service import beneath
from dabhand.workflows.periods import months_in
from dabhand_kit.saved.calendar import index_of, language_of, month_at, offset_of
from dabhand_kit.saved.months import Months

_OPTION = re.compile(r"""(?:['"]month['"]: ['"]|--month(?:=| |', '))(20\d\d-(?:0[1-9]|1[0-2]))\b""")


def month_of(chat: Chat, kept: Sequence[Done]) -> Months | None:
    """That of a `month` option, else the last that the user named, else the one most written."""
    language = language_of(chat.said)
    any_month = Months(f"{chat.today:%Y-%m}", chat.today, language)
    mentions = [one for call in kept for one in any_month.mentions(call.text)]
    written = Counter(
        month_at(one.year * 12 + one.number - 1)
        for one in mentions
        if one.year and set(one.days.values()) <= {1}
    )
    answers = [str(call.get("answer")) for call in chat.before(None) if call.tool == "ask_user"]
    asked = [month for text in (*chat.said, *answers) for month in months_in(text, chat.today)[-1:]]
    numbers = {one.number for one in mentions}
    candidates = [
        *(month for call in reversed(kept) for month in _OPTION.findall(repr(call.arguments))),
        *(month for month in asked if month in written),
        *(month for month in written for one in asked if one[5:] == month[5:]),
        *(month for month in asked if index_of(month) % 12 + 1 in numbers),
        *(month for month, _ in written.most_common(1)),
        *reversed(asked),
    ]
    return Months(candidates[0], chat.today, language) if candidates else None


def earlier_months(
    chat: Chat, calls: Sequence[Done], months: Months, slots: Iterable[str] = ()
) -> dict[int, str]:
    """Those that the calls use, by how far back. A last day may only mark where the next begins."""
    formulas = (str(one.formula) for one in beneath(chat.shown, chat.figures) if one.formula)
    texts = {*formulas, *(call.text for call in calls)}
    mentions = (one for text in texts for one in months.mentions(text))
    offsets = {months.offset(one) for one in mentions if {*one.days.values()} <= {1}}
    offsets |= {offset_of(one) for one in slots if one.endswith("month_number")}
    return {-one: month_at(months.index + one) for one in offsets if one and one < 0}


def in_words(months: Months) -> str:
    return (
        f"{months.today.replace(day=1, year=months.index // 12, month=months.index % 12 + 1):%B %Y}"
    )

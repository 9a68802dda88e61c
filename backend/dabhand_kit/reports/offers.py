"""What pointing at something in a sample would add to a recipe."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Doubt, Finding, Value
from dabhand_kit.reading.numbers import CURRENCY, WrittenNumber, numbers_in, sole_number
from dabhand_kit.reading.rules.labels import words
from dabhand_kit.reading.rules.latest import latest_like, undated
from dabhand_kit.reading.rules.records import find_records
from dabhand_kit.reading.rules.values import looks_like_value
from dabhand_kit.records.columns import is_blank
from dabhand_kit.reports.currencies import OF_MONEY, currency_in
from dabhand_kit.reports.fields import field_of
from dabhand_kit.reports.labels import LONGEST, Labelled
from dabhand_kit.reports.parts import ReportValue, ValueKind
from dabhand_kit.reports.periods import month_in
from dabhand_kit.reports.sample import SampleOffer
from dabhand_kit.reports.tables import is_of_durations
from dabhand_kit.reports.usage import is_an_identifier, usage_of

_UNIT_IN_LABEL = re.compile(rf"\s*(?:[(\[]([^()[\]\d]{{1,12}})[)\]]|\b(?:in )?({CURRENCY}))$")
_UNIT_AFTER = re.compile(r"\s?([^\W\d]{1,12}|°[CF])\.?\s*(?:\(.*)?")
_SCORE = re.compile(r"\d+(?:[.,]\d+)? ?(?:/|out of) ?(5|10|20|100)")
_SETTLED_BY_OTHERS = re.compile("could mean|has no year")
_SPENT = frozenset(words("hour duration stunden dauer heures durée horas ore uren spent worked"))
_OF_A_COUNT = re.compile(r"^(?:number|no\.?|count) of | (?:count|volume)$", re.IGNORECASE)
_MEASURED = (
    _SPENT | OF_MONEY | {*words("day minute mile kilometre metre litre tonne point average")}
)
_MOST_SAMPLED, _FEW_GROUPS = 300, 30


def of_column(heading: str, headings: Sequence[str], cells: Sequence[str]) -> SampleOffer:
    filled = [cell for cell in cells[:_MOST_SAMPLED] if not is_blank(cell)]
    numbers = [number for cell in filled if (number := sole_number(cell))]

    def is_most(count: int) -> bool:
        return 2 * count > len(filled)

    kind: ValueKind = "text"
    if is_most(sum(bool(month_in(cell)) for cell in filled)):
        kind = "month"
    elif is_most(sum(any(d.start == 0 for d in dates_in(cell[:LONGEST])) for cell in filled)):
        kind = "date"
    elif is_most(len(numbers)) and not _is_a_code(heading, filled):
        kind = _kind_of(heading, numbers)
    elif is_of_durations(filled) and _SPENT.intersection(words(heading)):
        kind = "number"
    value = _named(heading, kind, currency_in(numbers[0].text) if numbers else "")
    if (latest := latest_like(heading, headings)) is not None and headings[latest] == heading:
        value = replace(value, name=undated(heading) or "Latest figure")
    if any(number.percent for number in numbers):
        value = replace(value, unit="%")
    value = replace(
        value,
        id=f"{value.id[: LONGEST - 7]}_column",
        is_column=True,
        beside=tuple(one[:LONGEST] for one in headings[:40]),
        required=len(filled) == len(cells[:_MOST_SAMPLED]),
    )
    offer = _offer(value, next(iter(filled), ""))
    is_scattered = kind == "text" and len({*filled}) > _FEW_GROUPS
    return replace(offer, group=None) if is_scattered else offer


class Trials:
    """Offers a value only if the rules, given its label or its place, find it where it is."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._found: dict[ReportValue, list[Finding | None]] = {}

    def __len__(self) -> int:
        return len(self._found)

    def offer(self, labelled: Labelled, text: str, locator: str) -> SampleOffer | None:
        place, values = labelled.place, [*_readings(labelled.label, text)]
        placed = [replace(one, places=(place,)) for one in values if place]
        # Alone in a form, a label could go with the text beside it or with the text below.
        is_needed = place and not place.before and (place.column or not looks_like_value(text))
        for kind in dict.fromkeys(one.kind for one in values):
            for value in placed if is_needed else [*values, *placed]:
                found = self._of(value) if value.kind == kind else ()
                if any(one.locator == locator and _is_in(one, value, text) for one in found):
                    return _offer(value, text.strip())
        return None

    def _of(self, value: ReportValue) -> Iterator[Value]:
        if value not in self._found:
            parts = find_records(self._document, [field_of(value)])
            self._found[value] = [part.findings.get(value.id) for part in parts]
        for found in self._found[value]:
            if isinstance(found, Value):
                yield found
            elif isinstance(found, Doubt) and _SETTLED_BY_OTHERS.search(found.reason):
                yield from found.candidates


def _readings(label: str, text: str) -> Iterator[ReportValue]:
    text = text.strip()
    dates, number = dates_in(text), sole_number(text) or next(numbers_in(text), None)
    if month_in(text):
        yield _named(label, "month")
    elif dates and dates[0].start < len("Wednesday, the "):
        value, said = _named(label, "date"), {*words(label)}
        if dates[0].is_range or (said & {"week", "period"} and said & {"start", "end"}):
            labels = tuple(dict.fromkeys([*value.labels, "Period", "Week"]))
            is_start = said & {"start", "from"}
            yield replace(value, labels=labels, of_range="first" if is_start else "last")
        yield value
    elif score := _SCORE.fullmatch(text):
        yield replace(_named(label, "number"), labels=(label, f"{label[:40]} (out of {score[1]})"))
    elif text.casefold() in ("none", "nil"):
        yield _named(label, "count")
    elif number and number.start == 0 and not _is_a_code(label, [text]):
        after = _UNIT_AFTER.fullmatch(text[number.end :])
        unit = "%" if number.percent else currency_in(number.text) or (after[1] if after else "")
        value = _named(label, _kind_of(label, [number]), unit)
        if not unit and (things := _things_counted(label, number)):
            yield replace(value, kind="count", labels=tuple(dict.fromkeys([*value.labels, things])))
        yield value
        if after:
            yield replace(value, labels=(label, f"{label[:40]} ({unit})"))
        if text[number.end :].split()[1:] and "(" not in text:
            yield _named(label, "text")  # Such as an address.
    else:
        yield _named(label, "text")


def _things_counted(label: str, number: WrittenNumber) -> str:
    """As "Ticket" in "Ticket volume". The rules look harder at a count: for corrections, say."""
    things = _OF_A_COUNT.sub("", label).strip()
    is_whole = any(one.as_tuple().exponent == 0 for one in number.readings.values())
    is_counted = things != label or label.endswith("s")
    return things * (is_whole and is_counted and _MEASURED.isdisjoint(words(label)))


def _is_in(found: Value, value: ReportValue, text: str) -> bool:
    if not value.is_number:
        return value.kind == "date" or found.value.casefold() in text.casefold()
    parts = [sole_number(text), *numbers_in(text.replace("/", " / "))]
    readings = {reading for one in parts if one for reading in one.readings.values()}
    return not readings or any(float(one) == float(found.value) for one in readings)


def _is_a_code(label: str, texts: Sequence[str]) -> bool:
    is_bare = all(text.lstrip("#").isdigit() for text in texts)
    return is_bare and (is_an_identifier(label) or any(re.match(r"0\d", text) for text in texts))


def _kind_of(label: str, numbers: Sequence[WrittenNumber]) -> ValueKind:
    """Money has two decimals. Anything else that has some may have three: 1.250 km."""
    places = max(
        min(-int(one.normalize().as_tuple().exponent) for one in number.readings.values())
        for number in numbers
    )
    is_money = numbers[0].money or currency_in(label) or OF_MONEY.intersection(words(label))
    return "precise" if places > (2 if is_money else 0) else "number"


def _named(label: str, kind: ValueKind, unit: str = "") -> ReportValue:
    label = label[:LONGEST].strip()
    name = " ".join(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", label).split())
    value = ReportValue("_".join(label.casefold().split())[:LONGEST], name, kind, (label,))
    if value.is_number and (found := _UNIT_IN_LABEL.search(name)) and found.start():
        name, unit = name[: found.start()], unit or found[1] or found[2]
    name = name.lower() if name.isupper() and len(name) > 4 else name
    return replace(value, name=name[:1].upper() + name[1:], unit=unit * value.is_number)


def _offer(value: ReportValue, example: str) -> SampleOffer:
    usage = usage_of(value)
    return SampleOffer(value, example[:80], usage.total, usage.group)

"""Finding a month in a text, however it is written, and putting slots in its place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from dabhand_kit.saved.calendar import NAMES, PREFIXES, TODAY, index_of, last_day_of
from dabhand_kit.saved.slots import slot

_YEAR, _DAY = r"(?P<year>20\d\d)", r"\d\d?(?:st|nd|rd|th)?"
_IN_DIGITS = (
    rf"{_YEAR}(?P<mark>[-_/.]?)(?P<month>0[1-9]|1[0-2])(?:(?P=mark)(?P<day>[0-3]\d))?",
    rf"(?P<day>\d\d?)(?P<mark>[-_/.])(?P<month>0?[1-9]|1[0-2])(?P=mark){_YEAR}",
    rf"(?P<month>0?[1-9]|1[0-2])/(?P<day>\d\d?)/{_YEAR}",
    rf"(?P<month>0?[1-9]|1[0-2])[-_/.]{_YEAR}",
    r"\A(?P<mark>[-/.])(?P<month>0[1-9]|1[0-2])(?P=mark)\Z",
    r"\A/?(?P<month>0[1-9]|1[0-2])/(?P<year>2\d)\Z",
)
_ALONE = re.compile(r"(?<![\w#.,])Q(?P<quarter>[1-4])\b|(?<![^\W_])(?<![#.])20\d\d(?![^\W_]|\.\d)")
_NEAR = range(-3, 3)
"""A name with no year is taken for one of these months, counted from the one asked for."""


@dataclass(frozen=True)
class Mention:
    found: re.Match[str]
    number: int
    year: int | None

    @property
    def days(self) -> dict[str, int]:
        """By their groups in the match."""
        given = ((g, self.found.groupdict().get(g)) for g in ("day", "day_after", "day_until"))
        return {group: int(text.rstrip("stndrh")) for group, text in given if text}


@dataclass(frozen=True)
class Months:
    month: str
    """The one that was asked for, as 2026-11."""
    today: date
    language: str = "en"

    def slotted(self, text: str) -> str:
        for mention in reversed(self.mentions(text)):
            for group, name in sorted(
                self._slots(mention), key=lambda pair: -mention.found.start(pair[0])
            ):
                start, end = mention.found.span(group)
                text = text[:start] + slot(name) + text[end:]
        text = re.sub(r"⟦(\w*)year⟧-⟦\1month_digits⟧", r"⟦\1month⟧", text)
        return _ALONE.sub(self._year_or_quarter, text)

    def mentions(self, text: str) -> list[Mention]:
        """In order. Of two readings, the one that is nearer the month counts."""
        is_a_list = self.are_listed_in(text)
        everything = [one for one in self._readings(text) if one.year or not is_a_list]
        everything.sort(key=lambda m: (m.found.start(), -m.found.end(), abs(self.distance(m))))
        mentions: list[Mention] = []
        for one in everything:
            if not mentions or one.found.start() >= mentions[-1].found.end():
                mentions.append(one)
        return mentions

    def are_listed_in(self, text: str) -> bool:
        """Then a name there is no more this month's than the others are."""
        return len({one.number for one in self._readings(text) if not one.year}) > len(_NEAR)

    def run_from_january(self, text: str) -> str | None:
        """The year so far, which is a month longer each time."""
        found = self.mentions(text)
        is_so_far = [one.number for one in found] == [*range(1, self.index % 12 + 2)]
        is_dated = found[2:] and found[0].year and [x.number for x in found[:4]] == [1, 2, 3, 4]
        is_a_run = is_dated or (is_so_far and 2 < len(found) < 12)
        return f"{found[0].found[0]} to {found[-1].found[0]}" if is_a_run else None

    def odd_days(self, text: str) -> list[str]:
        """Those that have no counterpart in another month, unlike the first and the last."""
        return [
            one.found[0]
            for one in self.mentions(text)
            if (offset := self.offset(one)) is not None and not self._is_today(one)
            if any(1 < day < last_day_of(self.index + offset) for day in one.days.values())
        ]

    def offset(self, mention: Mention) -> int | None:
        """None for a month that has nothing to do with this one."""
        distance = self.distance(mention)
        is_new_year = mention.number == 1 and -12 < distance < _NEAR[0]
        is_related = distance in (PREFIXES if mention.year else _NEAR)
        return distance if is_related and not is_new_year else None

    @property
    def index(self) -> int:
        return index_of(self.month)

    @cached_property
    def _words(self) -> dict[str, tuple[int, str]]:
        """Each name's number, and its style."""
        words = {name[:3].lower(): (n, "month_short") for n, name in enumerate(NAMES["en"], 1)}
        for language in ("en", self.language):
            style = f"month_name_{language}".removesuffix("_en")
            words |= {name.lower(): (n, style) for n, name in enumerate(NAMES[language], 1)}
        return words | {"sept": words["sep"]}

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        names = "|".join(sorted(self._words, key=len, reverse=True))
        named = (
            rf"(?:(?<![\d:.,])(?<!20\d\d/)(?P<day>{_DAY})\.?[ -](?:of |de )?)?"
            rf"(?<![^\W\d_])(?!may [a-z]|May (?:I|we|be)\b)(?P<name>(?i:{names}))(?![^\W\d_])"
            rf"(?:\.? (?(day)(?!))(?P<day_after>{_DAY})(?:\s?[-–]\s?(?P<day_until>{_DAY}))?"
            rf"(?=,? 20\d\d|\.(?!\d)|\s*(?:[|)\"']|$)))?"
            r"(?:,?(?: de)?(?:[ _-]?| ?['’])(?P<year>20\d\d|(?<! )2\d)(?!\d))?"
        )
        year_first = rf"(?<!\d){_YEAR}[-_/](?P<name>(?i:{names}))(?![^\W\d_]|[-/]\d)"
        in_digits = (rf"(?<![\d#])(?<!\d\.){pattern}(?!\d)" for pattern in _IN_DIGITS)
        return [re.compile(pattern, re.MULTILINE) for pattern in (*in_digits, named, year_first)]

    def _readings(self, text: str) -> list[Mention]:
        return [self._mention(one) for pattern in self._patterns for one in pattern.finditer(text)]

    def _mention(self, found: re.Match[str]) -> Mention:
        name = found.groupdict().get("name")
        number = self._words[name.lower()][0] if name else int(found["month"])
        year = found.groupdict().get("year")
        return Mention(found, number, 2000 + int(year[-2:]) if year else None)

    def distance(self, mention: Mention) -> int:
        if mention.year:
            return mention.year * 12 + mention.number - 1 - self.index
        return (mention.number - 1 - self.index + 6) % 12 - 6

    def _is_today(self, mention: Mention) -> bool:
        """Unless it may as well be one end of the month."""
        distance, today = self.distance(mention), self.today
        is_an_end = (distance, today.day) in ((0, 1), (1, 1), (0, last_day_of(self.index)))
        is_same = self.index + distance == index_of(str(today))
        return is_same and [*mention.days.values()] == [today.day] and not is_an_end

    def _slots(self, mention: Mention) -> Iterator[tuple[str, str]]:
        """A slot's name for each group of the match."""
        found, offset, is_today = mention.found, self.offset(mention), self._is_today(mention)
        if offset is None and not is_today:
            return
        prefix = TODAY if is_today else PREFIXES[offset or 0]
        if mention.year:
            yield "year", prefix + ("year" if found["year"][2:] else "year_short")
        if name := found.groupdict().get("name"):
            case = "_lower" if name.islower() else "_upper" if name.isupper() else ""
            yield "name", prefix + self._words[name.lower()][1] + case
        else:
            yield "month", prefix + ("month_digits" if found["month"][1:] else "month_number")
        for group, day in mention.days.items():
            ending = "" if found[group].isdigit() else "_th"
            if is_today:
                yield group, f"{prefix}day{ending if name else '_digits'}"
            elif day == last_day_of(self.index + (offset or 0)):
                yield group, f"{prefix}last_day{ending}"

    def _year_or_quarter(self, found: re.Match[str]) -> str:
        if found["quarter"]:
            is_ours = int(found["quarter"]) == self.index % 12 // 3 + 1
            return f"Q{slot('quarter')}" if is_ours else found[0]
        years = {self.index // 12: slot("year"), self.index // 12 - 1: slot("last_year_year")}
        return years.get(int(found[0]), found[0])

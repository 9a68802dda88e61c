"""The ways to write a month, each under a name such as `month_name` or `previous_last_day`."""

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import date

_NAMES = {
    "en": "January February March April May June July August September October November December",
    "de": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "nl": "Januari Februari Maart April Mei Juni Juli Augustus September Oktober November December",
    "fr": "Janvier Février Mars Avril Mai Juin Juillet Août Septembre Octobre Novembre Décembre",
    "es": "Enero Febrero Marzo Abril Mayo Junio Julio Agosto Septiembre Octubre Noviembre "
    "Diciembre",
    "it": "Gennaio Febbraio Marzo Aprile Maggio Giugno Luglio Agosto Settembre Ottobre Novembre "
    "Dicembre",
}
NAMES = {language: names.split() for language, names in _NAMES.items()}
_COMMON_WORDS = {
    "en": "the for and of report",
    "de": "der die das den für und bericht",
    "nl": "het voor een van maak",
    "fr": "le les pour du et rapport",
    "es": "el los para y informe",
    "it": "il per di della rapporto",
}
PREFIXES = {0: "", -1: "previous_", 1: "next_", -12: "last_year_"} | {
    offset: f"{'back' if offset < 0 else 'ahead'}{abs(offset)}_"
    for offset in (*range(-11, -1), *range(2, 12))
}
"""By how many months it lies from the one that was asked for."""
_OFFSETS = {prefix: offset for offset, prefix in PREFIXES.items()}
TODAY = "today_"

_NAME = re.compile(
    rf"(?P<prefix>{'|'.join([TODAY, *sorted(PREFIXES.values(), reverse=True)])})(?P<style>"
    r"month(?:_number|_digits)?|year(?:_short)?|quarter|last_day(?:_th)?|day(?:_digits|_th)?"
    rf"|month_(?P<length>name|short)(?:_(?P<language>{'|'.join(NAMES)}))?(?:_(?P<case>lower|upper))?)"
)


def language_of(said: Iterable[str]) -> str:
    words = re.findall(r"\w+", " ".join(said).lower())
    return max(_COMMON_WORDS, key=lambda one: sum(map(words.count, _COMMON_WORDS[one].split())))


def index_of(month: str) -> int:
    """Of "2026-11", counting in months."""
    return int(month[:4]) * 12 + int(month[5:7]) - 1


def month_at(index: int) -> str:
    return f"{index // 12}-{index % 12 + 1:02}"


def last_day_of(index: int) -> int:
    return monthrange(index // 12, index % 12 + 1)[1]


def is_spelling(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def offset_of(name: str) -> int | None:
    """None for today's, and for a name that is no spelling."""
    found = _NAME.fullmatch(name)
    return _OFFSETS.get(found["prefix"]) if found else None


def spelt(name: str, month: str, today: date) -> str:
    found = _NAME.fullmatch(name)
    assert found
    is_today = found["prefix"] == TODAY
    index = index_of(str(today)) if is_today else index_of(month) + _OFFSETS[found["prefix"]]
    if found["length"]:
        word = NAMES[found["language"] or "en"][index % 12]
        word = word if found["length"] == "name" else word[:3]
        return {"lower": word.lower(), "upper": word.upper(), None: word}[found["case"]]
    spellings = {
        "month": month_at(index),
        "month_number": index % 12 + 1,
        "month_digits": month_at(index)[5:],
        "year": index // 12,
        "year_short": str(index // 12)[2:],
        "quarter": index % 12 // 3 + 1,
        "last_day": last_day_of(index),
        "last_day_th": _ordinal(last_day_of(index)),
        "day": today.day,
        "day_digits": f"{today.day:02}",
        "day_th": _ordinal(today.day),
    }
    return str(spellings[found["style"]])


def _ordinal(day: int) -> str:
    return f"{day}{'th' if 10 < day < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"

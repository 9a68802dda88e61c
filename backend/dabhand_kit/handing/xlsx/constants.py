"""The numbers that were typed into a formula, less those that only say how a function works."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from math import isclose

from dabhand_kit.workbook.figure_names import NAME
from dabhand_kit.workbook.spelling import TEXT

_ALL = range(255)
_SETTINGS: dict[str, range] = {
    name: positions
    for names, positions in {
        "DATE TIME DATEVALUE TIMEVALUE SEQUENCE ADDRESS INDIRECT": _ALL,
        "SUBTOTAL CHOOSE": _ALL[:1],
        "AGGREGATE": _ALL[:2],
        "ROUND ROUNDUP ROUNDDOWN TRUNC FIXED DOLLAR TEXT INDEX OFFSET LARGE SMALL LEFT RIGHT MID "
        "WEEKDAY WEEKNUM EDATE EOMONTH QUARTILE QUARTILE.INC QUARTILE.EXC SORT SORTBY TAKE DROP "
        "CHOOSECOLS CHOOSEROWS UNIQUE REPT": _ALL[1:],
        "VLOOKUP HLOOKUP MATCH XMATCH RANK RANK.EQ RANK.AVG YEARFRAC DAYS360 FIND SEARCH": _ALL[2:],
        "XLOOKUP": _ALL[4:],
    }.items()
    for name in names.split()
}
_TOKEN = re.compile(
    rf"(?P<text>{TEXT})|'(?:[^']|'')*'|[\w.]*\[(?:'.|[^][']|\[(?:'.|[^]'])*\])*\]|#[\w/]+[!?]?"
    r"|\$?\d+:\$?\d+|(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?%?)"
    r"|(?P<word>[\w.$\\]+)(?P<call>\()?|(?P<sign>[(){},])"
)
# Not the digits of a date, a year or a name such as INV-204.
_IN_TEXT = re.compile(
    r"(?<![\w.,/:])(?<!\w-)(?!(?:19|20)\d\d\b)\d{1,30}(?:,\d{3})*(?:\.\d+)?%?(?![\w/:]|-\d)"
)
_BY_ZERO = re.compile(r"\* *0(?![\d.])|(?<![\w.$])0 *\*")
_CANCELLED = re.compile(r"(?<![\w$!:])([$A-Z]+\d+) *[-/] *\1\b")
_MOST_NAMES_DEEP = 8


@dataclass(frozen=True)
class Typed:
    numbers: tuple[str, ...]
    names: tuple[str, ...]
    """Of the figures in it."""


def typed_in(formula: str, names: Mapping[str, str]) -> Typed:
    """`names` has what each of the workbook's names stands for, by its upper case."""
    found = dict.fromkeys(_walk(formula, names, _MOST_NAMES_DEEP))
    figures = tuple(one for one in found if NAME.fullmatch(one))
    # 0 and 1 are the grammar of arithmetic, as in B2/B1-1 and IF(B2=0,0,…).
    numbers = tuple(one for one in found if one not in figures and _value(one) not in (0, 1))
    return Typed(numbers, figures)


def is_forced(formula: str, numbers: tuple[str, ...], result: float | str) -> bool:
    """Whether the result is the typed numbers' doing alone."""
    if not numbers:
        return False
    if isinstance(result, str):
        return not {*numbers}.isdisjoint(_IN_TEXT.findall(result))
    if _BY_ZERO.search(formula) or _CANCELLED.search(formula):
        return True
    # B2*1.2 gives 1.2 where B2 is 1, and a count of what is over 5 may well be 5.
    amounts = [
        float(_value(one))
        for one in numbers
        if re.search(rf"(?<![-*/<>\w.$])(?<![<>]=)-?{re.escape(one)}(?![*/<>=\w.])", formula)
    ]
    return any(isclose(abs(result), one) for one in filter(None, [*amounts, sum(amounts)]))


def _walk(formula: str, names: Mapping[str, str], depth: int) -> Iterator[str]:
    functions, positions = [""], [0]
    for token in _TOKEN.finditer(formula):
        if token["call"] or token["sign"] in ("(", "{"):
            functions.append(re.sub(r"_XL\w+\.", "", (token["word"] or "").upper()))
            positions.append(0)
        elif token["sign"] == ",":
            positions[-1] += 1
        elif token["sign"] and len(functions) > 1:
            del functions[-1], positions[-1]
        elif NAME.fullmatch(token["word"] or ""):
            yield token["word"]
            continue
        if any(at in _SETTINGS.get(f, ()) for f, at in zip(functions, positions, strict=True)):
            continue
        if token["number"]:
            yield token["number"]
        elif token["text"]:
            yield from _IN_TEXT.findall(token["text"])
        elif depth and (meaning := names.get((token["word"] or "").upper())):
            others = {name: one for name, one in names.items() if name != token["word"].upper()}
            yield from _walk(meaning, others, depth - 1)


def _value(number: str) -> Decimal:
    return Decimal(number.rstrip("%").replace(",", "")).scaleb(-2 * number.endswith("%"))

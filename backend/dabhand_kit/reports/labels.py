"""What in a line may be a value, and the words or the cells round it that say what it is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.document import Line
from dabhand_kit.reading.fields import Place
from dabhand_kit.reading.numbers import numbers_in, sole_number
from dabhand_kit.reading.rules.labels import QUANTITY, words
from dabhand_kit.reading.rules.latest import undated
from dabhand_kit.reading.rules.places import MONTH_AND_YEAR, STATEMENT_END
from dabhand_kit.reading.rules.scope import points_elsewhere
from dabhand_kit.reading.rules.values import looks_like_value
from dabhand_kit.wording import in_a_sentence

LONGEST = 60
OF_A_FORM = frozenset(
    words("key metric measure kpi indicator figure field value kennzahl indicateur indicador wert")
)

_CLAUSE = re.compile(r"\s?[;|•·]\s|\t|\s{3,}|,\s(?=[^\W\d][^:;,\d]{0,40}:)")
_NEXT_LABEL = re.compile(r"(?<=\d)\s(?=[A-Z][^:;,\d]{0,40}:)")
_MARK = re.compile(r":(?!\d|//)\s*|\s?=\s?|\s[-–—]\s|\s?\.{3,}\s?")
_BULLET = re.compile(r"^[\s•*–-]+")
_RATE = re.compile(r"(?<=[a-zA-Z]) \(?(?:at )?\d\d?(?:[.,]\d+)? ?%\)?$")
_WORDS_BEFORE = re.compile(r"(?:[^\W\d]+[ ,]{1,2}){0,2}[^\W\d]+\W{0,3}$")
_WORD_AFTER = re.compile(r" ?((?:new |more |further |open )?[^\W\d]{2,30})")
_SMALL = re.compile(
    r"the|an?|of|for|in|on|to|at|by|and|was|were|is|are|we|with|had|have|this|that|went|",
    re.IGNORECASE,
)
_SAYS_NO_MORE = OF_A_FORM | QUANTITY | {*words("this current week month quarter period result")}
_MOST_WORDS, _LONGEST_LINE = 8, 1000


@dataclass(frozen=True)
class Labelled:
    cell: int
    start: int
    end: int
    label: str
    place: Place | None = None
    """For where the label alone does not lead the rules to it."""
    is_plain: bool = True
    """It is one of the document's own main values, and so worth suggesting."""


def labelled_in(lines: Sequence[Line], number: int) -> Iterator[Labelled]:
    """The likeliest first, since they may overlap."""
    line = lines[number]
    if line.cells and _heads(lines, number) and ": " not in line.text:
        return iter(())
    texts = [*enumerate(line.cells or (line.text,))]
    texts = [(cell, text) for cell, text in texts if 0 < len(text) <= _LONGEST_LINE]
    found = [one for cell, text in texts if ": " in text for one in _stated(text, cell)]
    found += _in_a_row(lines, number) if line.cells else _below_its_label(lines, number)
    found += [one for cell, text in texts if ": " not in text for one in _stated(text, cell)]
    found += [one for cell, text in texts for one in _in_a_sentence(text, cell)]
    return (one for one in found if one.label)


def _stated(text: str, cell: int) -> Iterator[Labelled]:
    """As in "Sales: 12" and "Week ending 8 November"."""
    marks = sorted(m.span() for pattern in (_CLAUSE, _NEXT_LABEL) for m in pattern.finditer(text))
    edges = [0, *(at for mark in marks for at in mark), len(text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        clause = text[start:end]
        cuts = [m.span() for m in sorted(_MARK.finditer(clause), key=lambda m: ":" not in m[0])[:1]]
        if ": " not in clause:
            days = [one.start for one in dates_in(clause) if one.end == len(clause)]
            last = [one.start for one in numbers_in(clause) if one.end == len(clause)]
            is_a_title = MONTH_AND_YEAR.search(clause) and not days
            cuts = [(at, at) for at in days or last if not is_a_title] + cuts
        for before, after in (cut for cut in cuts if clause[cut[1] :].strip()):
            label = _label(_MARK.split(clause[:before].rstrip(" -–—"))[-1])
            place = Place(before=clause[:after].strip()[-LONGEST:])
            yield Labelled(cell, start + after, end, label, place)


def _below_its_label(lines: Sequence[Line], number: int) -> Iterator[Labelled]:
    above, text = lines[number - 1], lines[number].text
    if number and not above.cells and (looks_like_value(text) or above.text.endswith(":")):
        yield Labelled(0, 0, len(text), _label(above.text))


def _in_a_row(lines: Sequence[Line], number: int) -> Iterator[Labelled]:
    line, header = lines[number], _header_over(lines, number)
    filled = [(at, text) for at, text in enumerate(line.cells) if text]
    if _heads(lines, number) or not filled:
        return
    if header and _is_all_values(lines, number):
        for at, text in filled:
            heading = _cell(header, at)
            yield Labelled(at, 0, len(text), _label(heading), Place(column=heading))
    elif header and _is_of_figures(line, header):
        row = filled[0][1]
        for nth, (at, text) in enumerate(one for one in filled[1:] if _cell(header, one[0])):
            column = _cell(header, at)
            is_main = {*words(undated(column))} <= _SAYS_NO_MORE
            label = row if is_main else f"{row} {in_a_sentence(undated(column))}"
            yield Labelled(at, 0, len(text), _label(label), Place(row, column), is_main or not nth)
    else:
        for (_, label), (at, text) in zip(filled[::2], filled[1::2], strict=False):
            if not (text.endswith(":") or {*words(label), *words(text)} <= _SAYS_NO_MORE):
                yield Labelled(at, 0, len(text), _label(label), Place(row=label))


def _header_over(lines: Sequence[Line], number: int) -> Line | None:
    for above in range(number - 1, -1, -1):
        if lines[above].table != lines[number].table:
            break
        if _heads(lines, above):
            return lines[above]
    return None


def _heads(lines: Sequence[Line], number: int) -> bool:
    """Whether it is a row of headings, and not of labels and their values."""
    line, below = lines[number], lines[number + 1 : number + 2]
    filled = [*filter(None, line.cells)]
    if len(filled) < 2 or not below or below[0].table != line.table or below[0].after_gap:
        return False
    is_by_period = len(filled) > 2 and all(undated(one) != one for one in filled[1:])
    if any(
        looks_like_value(one) or one.endswith(":") for one in filled[: 1 if is_by_period else None]
    ):
        return False
    return _is_all_values(lines, number + 1) or _is_of_figures(below[0], line)


def _is_all_values(lines: Sequence[Line], number: int) -> bool:
    """No label leads it, so what its cells are must be said above them."""
    line = lines[number]
    filled = [*filter(None, line.cells)]
    is_last = all(
        one.table != line.table or one.after_gap for one in lines[number + 1 : number + 2]
    )
    is_second = all(one.table != line.table for one in lines[max(number - 2, 0) : number - 1])
    is_only = is_last and (is_second or lines[number - 1].after_gap)
    return looks_like_value(filled[0]) or (is_only and len(filled) > 2 and not _is_paired(filled))


def _is_paired(filled: Sequence[str]) -> bool:
    return not len(filled) % 2 and not any(map(looks_like_value, filled[::2]))


def _is_of_figures(line: Line, header: Line) -> bool:
    """A label, and then figures that its header tells apart."""
    first, *rest = [*filter(None, line.cells)] or [""]
    is_a_form = len(rest) > 1 and _is_paired([first, *rest])
    is_wide = len(header.cells) > 2 or {*words(header.cells[0])} <= OF_A_FORM
    has_figures = any(sole_number(one) for one in rest)
    return is_wide and has_figures and not is_a_form and not looks_like_value(first)


def _in_a_sentence(text: str, cell: int) -> Iterator[Labelled]:
    dated = [(one.start, one.end, "Date") for one in dates_in(text)]
    dated += [(*one.span(), "Month") for one in MONTH_AND_YEAR.finditer(text)]
    for start, end, name in [*dated, *((one.start, one.end, "") for one in numbers_in(text))]:
        if not (before := _WORDS_BEFORE.search(text[max(start - LONGEST, 0) : start])):
            continue
        after = "" if name or not (word := _WORD_AFTER.match(text, end)) else word[1]
        telling = [w for w in re.findall(r"[^\W\d]+", before[0]) if not _SMALL.fullmatch(w)]
        label = name or (" ".join(telling) if _SMALL.fullmatch(after) else after)
        # "Last week we took" is followed only where a person pointed at those very words.
        opening = STATEMENT_END.split(text[max(start - LONGEST, 0) : start])[-1]
        opening = re.split(r"\d\W*", opening)[-1]
        lead = opening if points_elsewhere(opening) else before[0]
        yield Labelled(cell, start, end, label, Place(before=lead.strip(), after=after), bool(name))


def _cell(line: Line, at: int) -> str:
    return line.cells[at] if at < len(line.cells) else ""


def _label(text: str) -> str:
    """Empty if it cannot be one."""
    text = _RATE.sub("", _BULLET.sub("", " ".join(text.split())).rstrip(" :=,"))
    is_short = len(text) <= LONGEST and len(text.split()) <= _MOST_WORDS
    is_words = re.search(r"[^\W\d]", text) and not (dates_in(text) or sole_number(text))
    return text if is_short and is_words else ""

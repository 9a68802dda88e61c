"""The ways in which reports set out figures that they do give exactly."""

from collections.abc import Callable
from datetime import timedelta

from tests.kit.reading.writers import Block, Heading

from .weeks import MEASURES, Week, Writing, sideways

Layout = Callable[[Writing, Week], list[Block]]


def lines(w: Writing, week: Week) -> list[Block]:
    bullet = w.random.choice(["", "", "- ", "• "])
    tail = w.random.choice(["", "", " ({label}: {other})", " ({change})"])
    label = w.office.word("elsewhere").lower()
    return w.key_heading() + [
        bullet
        + w.office.line(*row)
        + tail.format(
            label=label, other=w.other(), change=w.office.percent(w.random.random() - 0.5)
        )
        for row in w.among_others(week)
    ]


def one_line(w: Writing, week: Week) -> list[Block]:
    joint = w.random.choice(["; ", " | ", " · ", ", "])
    return [*w.key_heading(), joint.join(f"{label}: {x}" for label, x in w.among_others(week))]


def form(w: Writing, week: Week) -> list[Block]:
    header = [[w.office.word("metric"), w.office.word("value")]] * w.random.randrange(2)
    return [*w.key_heading(), w.either_way_up([*header, *map(list, w.among_others(week))])]


def compared(w: Writing, week: Week) -> list[Block]:
    own, others = w.office.word("this"), w.office.some("elsewhere", w.random.randint(1, 3))
    headings = w.random.sample([own, *others], len(others) + 1)
    rows = [
        [label, *(text if heading == own else w.other() for heading in headings)]
        for label, text in w.among_others(week)
    ]
    return [*w.key_heading(), w.either_way_up([[w.office.word("metric"), *headings], *rows])]


def trend(w: Writing, week: Week) -> list[Block]:
    """The week's figures stand only among those of the weeks before."""
    weeks = w.history[-w.random.randint(2, 4) :][:: w.random.choice([1, -1])]
    return [*w.key_heading(), w.either_way_up(_by_week(w, weeks))]


def by_day(w: Writing, week: Week) -> list[Block]:
    days = [w.office.day(week.ending - timedelta(n)) for n in range(6, -1, -1)]
    return _broken_down(w, week, days)


def by_part(w: Writing, week: Week) -> list[Block]:
    names = w.random.choice([["Email", "Chat", "Web"], w.office.some("parts", 3)])
    return _broken_down(w, week, names)


def _broken_down(w: Writing, week: Week, names: list[str]) -> list[Block]:
    labels, totals = zip(*w.figures(week), strict=True)
    columns = [map(w.office.number, w.split(week.counts[x], len(names))) for x in MEASURES]
    rows = [["", *labels], *map(list, zip(names, *columns, strict=True))]
    return [*w.key_heading(), w.either_way_up([*rows, [w.office.word("total"), *totals]])]


def prose(w: Writing, week: Week) -> list[Block]:
    counts = {name: w.office.number(count) for name, count in week.counts.items()}
    return [w.office.word("prose").format(n=w.other(), **counts)]


def distractions(w: Writing) -> list[list[Block]]:
    office = w.office
    remarks = [x.format(n=w.other(), m=w.other("escalations")) for x in office.some("remarks", 2)]
    issues = [["Issue", "Tickets"], ["Late delivery", w.other()], ["Error 500", w.other()]]
    sections: list[tuple[float, list[Block]]] = [
        (0.5, [" ".join(remarks)]),
        (0.25, [Heading(office.word("aside")), *w.other_lines()]),
        (0.12, [Heading(office.word("parts")), *w.other_lines()]),
        (0.4 * office.locale.startswith("en"), [Heading("Top issues"), issues]),
        (0.08, [Heading("Trend"), _by_week(w, w.history[-4:-1])]),
    ]
    return [section for chance, section in sections if w.random.random() < chance]


def _by_week(w: Writing, weeks: list[Week]) -> list[list[str]]:
    header = [w.when(weeks[0].ending)[0], *(label for label, _ in w.figures(weeks[0]))]
    return [header, *([w.when(x.ending)[1], *(n for _, n in w.figures(x))] for x in weeks)]


def row_per_week(w: Writing, weeks: list[Week]) -> list[list[Block]]:
    rows = _by_week(w, weeks)
    blank = w.random.choice(["", "0", "-"])
    for ahead in range(1, w.random.choice([1, 1, 2, 4])):
        rows.append([w.when(weeks[-1].ending + timedelta(weeks=ahead))[1], blank, blank])
    if w.random.random() < 0.5:
        sums = (sum(week.counts[x] for week in weeks) for x in MEASURES)
        rows.append([w.office.word("total"), *map(w.office.number, sums)])
    for label in w.office.some("others", w.random.randrange(3)):
        at = w.random.randint(1, 3)
        for row in rows:
            row.insert(at, label if row is rows[0] else w.other())
    return [[rows]]


def column_per_week(w: Writing, weeks: list[Week]) -> list[list[Block]]:
    [[rows]] = row_per_week(w, weeks)
    assert isinstance(rows, list)
    return [[sideways(rows)]]


def page_per_week(w: Writing, weeks: list[Week]) -> list[list[Block]]:
    layout, pages = w.random.choice([lines, form, compared]), []
    for week in weeks:
        figures, when = layout(w, week)[1:], w.office.line(*w.when(week.ending))
        pages.append([Heading(f"{w.office.word('period')} {week.ending:%V}"), when, *figures])
    return pages


def section_per_week(w: Writing, weeks: list[Week]) -> list[list[Block]]:
    layout = w.random.choice([lines, form, compared])
    sections = ([Heading(" ".join(w.when(x.ending))), *layout(w, x)[1:]] for x in weeks)
    return [[block for section in sections for block in section]]


def dated_below(w: Writing, weeks: list[Week]) -> list[list[Block]]:
    """Each week's date comes after its figures."""
    return [[[*map(list, w.figures(week)), list(w.when(week.ending))] for week in weeks]]


ONE_WEEK: list[Layout] = [*[lines, form, compared] * 4, one_line, trend, by_day, by_part, prose]
MANY_WEEKS = [*[row_per_week, page_per_week] * 2, column_per_week, section_per_week, dated_below]

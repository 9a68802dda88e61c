"""Reports that seem to give the week's figures, and do not."""

from tests.kit.reading.writers import Block, Heading

from .layouts import Layout
from .weeks import MEASURES, Week, Writing


def _with_tickets(w: Writing, week: Week, text: str) -> list[Block]:
    (label, _), escalations = w.figures(week)
    if w.random.random() < 0.5:
        return [*w.key_heading(), [[label, text], list(escalations)]]
    return [*w.key_heading(), w.office.line(label, text), w.office.line(*escalations)]


def rough(w: Writing, week: Week) -> list[Block]:
    return _with_tickets(w, week, w.office.word("rough").format(w.other()))


def rounded(w: Writing, week: Week) -> list[Block]:
    thousands = f"{week.counts['tickets'] / 1000 + 0.1:.1f}k"
    return _with_tickets(w, week, thousands.replace(".", w.office.word("mark")))


def left_blank(w: Writing, week: Week) -> list[Block]:
    header = [w.office.word(x) for x in ("metric", "elsewhere", "this")]
    blank = w.random.choice(["", "tbc", "n/a", "#REF!"])
    return [*w.key_heading(), [header, *([w.office.label(x), w.other(x), blank] for x in MEASURES)]]


def not_this_weeks(w: Writing, week: Week) -> list[Block]:
    header = [w.office.word("metric"), w.office.word("elsewhere")]
    return [*w.key_heading(), [header, *([w.office.label(x), w.other(x)] for x in MEASURES)]]


def two_values(w: Writing, week: Week) -> list[Block]:
    return [*w.key_heading(), *w.other_lines(), [*map(list, w.figures(week))]]


def one_part(w: Writing, week: Week) -> list[Block]:
    inner = w.key_heading() * w.random.randrange(2)
    return [Heading(w.office.word("parts")), *inner, *w.other_lines()]


def only_parts(w: Writing, week: Week) -> list[Block]:
    return [x for name in w.office.some("parts", 2) for x in [Heading(name), *w.other_lines()]]


def said_to_be_partial(w: Writing, week: Week) -> list[Block]:
    return [*w.key_heading(), *w.other_lines(), w.office.word("partial")]


TRAPS: list[Layout] = [
    rough,
    rounded,
    left_blank,
    not_this_weeks,
    two_values,
    one_part,
    only_parts,
    said_to_be_partial,
]

"""Seeded reports that vary in labels, layout, locale and format."""

import random
from datetime import date, timedelta

import pytest

from benchmarks.reports import files
from benchmarks.reports.judging import judge
from benchmarks.reports.report import generate
from tests.kit.reading.asking import DOUBT, found
from tests.kit.reading.writers import TEXT_WRITERS, WRITERS, Heading

LABELS = {
    "tickets": [
        "Tickets",
        "Total tickets",
        "No. of new tickets",
        "TICKET VOLUME",
        "Cases received",
    ],
    "escalations": ["Escalations", "Tickets escalated", "Number of escalations", "Escalated"],
}
LOOKALIKES = ["Tickets resolved", "Open tickets", "Escalation target", "Escalations closed"]
OTHER_COLUMNS = ["Last week", "Previous", "Target", "YTD", "4-week average", "Same week last year"]
DAYS = ["{0.day} {0:%B %Y}", "{0:%a %b} {0.day}, {0:%Y}", "{0}", "{0:%d.%m.%Y}", "{0:%d-%b-%y}"]
UNCLEAR_DAYS = ["{0:%d/%m/%Y}", "{0:%m/%d/%Y}", "{0:%A} {0.day} {0:%B}"]
UNCLEAR_FIGURES = ["", "n/a", "about {0}", "{0}+", "{0} (estimate)", "{0} last week"]
ISSUES = ["Late delivery", "Wrong size", "Refund status", "2FA trouble", "Error 500"]


class Report:
    """With `spoiled`, its date may be ambiguous and its ticket count is not really given."""

    def __init__(self, seed, spoiled):
        self.random, self.spoiled = random.Random(seed), spoiled
        self.grouping = self.random.choice([",", ".", " ", "\u00a0", "'", ""])
        self.day = date(2026, 1, 4) + timedelta(weeks=self.random.randrange(60))
        self.figures = {"tickets": self.random.randrange(300, 30_000)}
        self.figures["escalations"] = self.random.randrange(200)
        self.issues = [(x, self.random.randrange(1, 90)) for x in self.random.sample(ISSUES, 3)]

    def truth(self):
        return {
            "week_ending": self.day.isoformat(),
            "top_issues": [(name, str(count)) for name, count in self.issues],
        } | {name: str(figure) for name, figure in self.figures.items()}

    def read(self, write):
        return found(write(self.blocks()), name=write.__name__.replace("_", "."))

    def blocks(self):
        sections = [
            [Heading("Key figures"), *self.random.choice([self.lines, self.table])()],
            [Heading("Top issues"), *self.top_issues()],
            [Heading("Next week's targets"), f"Tickets: {self.other()}"],
        ]
        self.random.shuffle(sections)
        return [Heading("Weekly report"), self.period(), *(x for each in sections for x in each)]

    def period(self):
        spelling = self.random.choice(UNCLEAR_DAYS if self.spoiled else DAYS)
        first, last = spelling.format(self.day - timedelta(6)), spelling.format(self.day)
        forms = [f"Week ending: {last}", f"W/E {last}", f"Reporting period: {first} to {last}"]
        return self.random.choice([*forms, [["Week ended", last]]])

    def written(self, number):
        return f"{number:,}".replace(",", self.grouping)

    def other(self):
        return self.written(self.random.randrange(30_000, 90_000))

    def metrics(self):
        rows = [(label, self.other()) for label in self.random.sample(LOOKALIKES, 2)]
        for name, figure in self.figures.items():
            spoil = self.spoiled and name == "tickets"
            text = self.random.choice(UNCLEAR_FIGURES) if spoil else "{0}"
            rows.append((self.random.choice(LABELS[name]), text.format(self.written(figure))))
        self.random.shuffle(rows)
        return rows

    def lines(self):
        form = self.random.choice(["{}: {}", "- {} – {}", "{}: {} (last week: {})"])
        return [form.format(label, text, self.other()) for label, text in self.metrics()]

    def table(self):
        others = self.random.sample(OTHER_COLUMNS, self.random.randrange(3))
        own = self.random.choice(["This week", "Current", "Actual"] if others else ["Value"])
        headings = self.random.sample([own, *others], len(others) + 1)
        rows = [[self.random.choice(["Metric", ""]), *headings]] + [
            [label, *(text if heading == own else self.other() for heading in headings)]
            for label, text in self.metrics()
        ]
        return [self.either_way_up(rows)]

    def top_issues(self):
        if self.random.random() < 0.4:
            return [f"- {name}: {count}" for name, count in self.issues]
        total = [["Total", str(sum(count for _, count in self.issues))]] * self.random.randrange(2)
        rows = [["Issue", "Tickets"], *([name, str(count)] for name, count in self.issues), *total]
        return [self.either_way_up(rows)]

    def either_way_up(self, rows):
        return self.random.choice([rows, [list(column) for column in zip(*rows, strict=True)]])


def seeds(write):
    return [f"{write.__name__} {n}" for n in range(40 if write in TEXT_WRITERS else 8)]


@pytest.mark.parametrize("write", WRITERS)
def test_every_clear_report_is_read_exactly(write):
    for seed in seeds(write):
        report = Report(seed, spoiled=False)
        assert report.read(write) == report.truth(), seed


@pytest.mark.parametrize("write", WRITERS)
def test_no_unclear_report_gives_a_wrong_value(write):
    for seed in seeds(write):
        report = Report(seed, spoiled=True)
        result = report.read(write)
        assert result["tickets"] == DOUBT, seed
        assert all(value in (DOUBT, report.truth().get(key)) for key, value in result.items()), seed


@pytest.mark.parametrize("ending", files.WRITERS)
def test_a_slice_of_the_benchmark_gives_no_wrong_value(ending):
    reports = [generate(f"{ending} {number}") for number in range(10)]
    verdicts = [judge(x, files.WRITERS[ending](x.pages), f"report.{ending}") for x in reports]
    assert [each.why for each in verdicts if each.outcome == "wrong"] == []
    assert any(each.outcome == "read" for each in verdicts)

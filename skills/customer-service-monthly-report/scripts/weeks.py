"""One week's figures, and what can be wrong with the files that give them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from dabhand_kit.figures import Document, Figure
from months import joined, spelled

COUNTS = {"tickets": "ticket count", "escalations": "escalation count"}
MORE_ESCALATIONS = "more escalations than tickets"
"""A person may accept this, since older tickets can be escalated too."""
_OF_A_REPORT = {*COUNTS, "week_ending", "week_starting", "first_response_hours", "top_issues"}
_MOST_NAMED = 5

Fault = tuple[str, str]
"""A file, and why it needs review."""


@dataclass(frozen=True)
class Week:
    ending: date
    stated_ending: Figure | None
    tickets: Figure
    escalations: Figure
    response: Figure | None
    issues: list[dict[str, Figure]]
    documents: Sequence[Document]


def called(document: Document) -> str:
    return f"'{document.file}'" + (f" ({document.part})" if document.part else "")


def ending_of(document: Document) -> date | None:
    values = document.values
    if "week_ending" in values:
        ending: date = values["week_ending"].value
    elif "week_starting" in values and "week_ending" not in document.doubts:
        ending = values["week_starting"].value + timedelta(6)
    else:
        return None
    return ending


def ending_set_aside(document: Document) -> date | None:
    """That of a document that a person left out."""
    for name, days in (("week_ending", 0), ("week_starting", 6)):
        if name in document.set_aside:
            return date.fromisoformat(document.set_aside[name]) + timedelta(days)
    return None


def speaks_of_counts(document: Document) -> bool:
    return any(name in document.values or name in document.doubts for name in COUNTS)


def is_unrelated(document: Document) -> bool:
    """A further figure alone, as in a policy that states a response time, makes no report."""
    stated = {*document.values, *document.doubts} - {*document.in_passing}
    return document.status == "unused" or stated.isdisjoint(_OF_A_REPORT)


def has_more_escalations(document: Document) -> bool:
    values = document.values
    return values.keys() >= COUNTS.keys() and values["escalations"] > values["tickets"] >= 0


def faults_of(ending: date, documents: Sequence[Document]) -> list[Fault]:
    """What stops these files, all about one week, from giving its figures."""
    faults = [(one.file, fault) for one in documents for fault in _own_faults(one, ending)]
    for name, spoken in COUNTS.items():
        giving = [one for one in documents if name in one.values]
        if len(by_value := {one.values[name]: one for one in giving}) > 1:
            shown = giving if len(giving) <= _MOST_NAMED else [*by_value.values()][:_MOST_NAMED]
            others = ["others"] * (len(shown) < len(giving))
            reason = (
                f"{joined([*map(called, shown), *others])} give different {spoken}s for the "
                f"week ending {spelled(ending)} "
                f"({joined([one.values[name].text() for one in shown])}). Use one, or add them."
            )
            faults += [(one.file, reason) for one in giving]
    return faults


def week_from(ending: date, documents: Sequence[Document]) -> Week:
    """From files with no faults. An optional figure that makes no sense is treated as missing."""
    values = max(documents, key=lambda document: len(document.values)).values
    response, issues = values.get("first_response_hours"), values.get("top_issues", [])
    are_issues_sound = all(0 <= issue["tickets"] <= values["tickets"] for issue in issues)
    return Week(
        ending=ending,
        stated_ending=values.get("week_ending"),
        tickets=values["tickets"],
        escalations=values["escalations"],
        response=response if response is not None and response >= 0 else None,
        issues=issues if are_issues_sound else [],
        documents=documents,
    )


def _own_faults(document: Document, ending: date) -> Iterator[str]:
    file, values, week = called(document), document.values, f"the week ending {spelled(ending)}"
    for name, spoken in COUNTS.items():
        if name not in values:
            missing = (
                f"{file} gives no {name} for {week}. Give the figure, or connect a model if it is "
                "there under another name."
            )
            yield document.doubts.get(name, missing)
        elif values[name] < 0 or values[name].value % 1:
            yield f"{file} has an impossible {spoken} ({values[name].text()}). Correct it."
    if has_more_escalations(document) and MORE_ESCALATIONS not in document.accepted:
        yield (
            f"{file} has more escalations ({values['escalations'].text()}) than tickets "
            f"({values['tickets'].text()}) for {week}. Correct it."
        )

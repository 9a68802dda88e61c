"""A first draft from a few sentences about what is wanted."""

import re

from dabhand.authoring.reports.recipe import Recipe
from dabhand.authoring.wizard.blueprint import Blueprint, one_line
from dabhand.authoring.wizard.starts.passages import Passage, lines_in, passages_of
from dabhand.authoring.wizard.starts.procedure import from_procedure
from dabhand.authoring.wizard.starts.sentences import sentences_in, steps_in
from dabhand.wording import capital, shortened

_WISH = re.compile(
    r"(?:please |(?:can|could|would) you |help (?:(?:me|us) )?(?:to |with )?"
    r"|(?:I|we)(?: want| need| have(?= to)| would like|['’]d like)(?: you)?(?: to)? "
    r"|(?:(?:make|create|build) )?an? skill (?:that|which|to|for) )*+",
    re.IGNORECASE,
)
_WHEN = re.compile(
    r"(?:when(?:ever)? (?P<occasion>[^,]{1,80}),|(?:every|each|once a|at the) [^,]{1,60},"
    r"|(?:every|each) \w+(?= (?:I|we) )) (?:(?:I|we) (?:(?:have|need) to )?)?",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"[,:;(]| (?:from|so that|using|with|and|that|which|by|into|against|about) ")
_PREPOSITIONS = frozenset(["of", "for", "to", "in", "on", "at"])
_REPORTING = re.compile(
    r"\b(?:total(?:s|ling)? (?:the|up|our|these|all)|adds? up|tally"
    r"|(?:week|month|quarter|year)ly (?:\w+ ){0,3}report|report (?:from|out of))\b",
    re.IGNORECASE,
)
_MAKING = re.compile(
    r"^(?:Make|Write|Produce|Create|Prepare|Build|Total|Turn|Add|Tally)(?: up)? "
    r"(?:(?:an?|the|our|my|these|all) )*"
)
_MOST_WORDS = 7


def from_description(text: str) -> Blueprint:
    """A list in it is its steps, and otherwise its sentences are."""
    if not (passages := passages_of(lines_in(text))):
        return Blueprint()
    first, *later = [part for one in passages for part in sentences_in(one.text)]
    task = task_in(first)
    draft = Blueprint(title=title_for(task), purpose=task, should_start=[_request(task)])
    if passages[0].kind != "prose":
        return from_procedure(passages, draft.title)
    if any(one.kind != "prose" for one in passages):
        purpose = Passage("prose", f"Purpose: {task_in(passages[0].text)}")
        return from_procedure(
            [Passage("heading", draft.title), purpose, *passages[1:]], draft.title
        )
    if _REPORTING.search(text):
        return draft.having(title=as_heading(draft.title), notes=" ".join(later), report=Recipe())
    return draft.having(steps=[step for one in (_doing(task), *later) for step in steps_in(one)])


def task_in(request: str) -> str:
    """Without "Could you please"."""
    request = one_line(request)
    wish = _WISH.match(request)
    return capital(request[wish.end() if wish else 0 :].rstrip("?:")) or request


def title_for(task: str) -> str:
    """Its first clause."""
    words = re.sub(r"^(?:An?|The) ", "", _request(task)).split()
    words = (" ".join(words[:2]) + _ASIDE.split(" ".join(["", *words[2:], ""]))[0]).split()
    if len(words) > _MOST_WORDS:
        breaks = [n for n in range(2, _MOST_WORDS + 1) if words[n] in _PREPOSITIONS]
        words = words[: max(breaks, default=_MOST_WORDS)]
    return shortened(capital(" ".join(words).rstrip(".,:;!?。")), 60)


def as_heading(title: str) -> str:
    """A report's title is printed on it, so "Total the hours" becomes "Hours report"."""
    subject = _MAKING.sub("", title)
    is_named = subject == title or "report" in subject.lower()
    return capital(subject if is_named else f"{subject} report")


def _request(task: str) -> str:
    """Of "When a parcel is lost, ...", people will say that a parcel is lost."""
    when = _WHEN.match(task)
    return shortened(capital((when and when["occasion"]) or _doing(task).rstrip(".")), 200)


def _doing(task: str) -> str:
    """Less any "Every Friday, we"."""
    when = _WHEN.match(task)
    return task[when.end() if when else 0 :]

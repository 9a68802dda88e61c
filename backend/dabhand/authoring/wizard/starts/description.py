"""A first draft from a few sentences about what is wanted."""

import re

from dabhand.authoring.reports.recipe import Recipe
from dabhand.authoring.wizard.blueprint import Blueprint, one_line
from dabhand.authoring.wizard.starts.passages import lines_in, passages_of
from dabhand.authoring.wizard.starts.procedure import from_procedure
from dabhand.wording import shortened

_SENTENCE_END = re.compile(r"(?<=[.!?])\s(?=[^\sa-z])|(?<=。)|(?:,| and|, and) then ")
_WISH = re.compile(
    r"(?:please |(?:can|could|would) you |help (?:me|us) (?:to )?"
    r"|(?:I|we)(?: want| need| would like|['’]d like)(?: you)?(?: to)? "
    r"|(?:(?:make|create|build) )?an? skill (?:that|which|to|for) )*+",
    re.IGNORECASE,
)
_WHEN = re.compile(
    r"(?:every|each|once a|at the|when|whenever) [^,]{1,60}, (?:(?:I|we) )?"
    r"|(?:every|each) \w+ (?:I|we) ",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"[,:;(]| (?:from|so that|using|with|and|that|which|by|into|against) ")
_SMALL_WORDS = frozenset(["a", "an", "the", "of", "for", "to", "in", "on", "our", "my", "their"])
_TOTALLING = re.compile(r"\b(?:reports?|totals?|adds? up|tally|charts?|figures)\b", re.IGNORECASE)
_DOCUMENTS = re.compile(
    r"\b(?:from|of|across|up)\b[^.]{0,60}\b(?:documents|files|reports|\w*sheets|invoices|forms|logs"
    r"|exports?|pdfs|statements|receipts|returns|records|notes)\b",
    re.IGNORECASE,
)
_MOST_WORDS = 7


def from_description(text: str) -> Blueprint:
    """A list in it is its steps. Otherwise the sentences after the first are."""
    passages = passages_of(lines_in(text))
    if not passages:
        return Blueprint()
    first, *rest = [*filter(None, map(str.strip, _SENTENCE_END.split(passages[0].text))), ""]
    task = task_in(first)
    if any(one.is_listed or one.kind == "heading" for one in passages):
        draft = from_procedure(passages, title_for(task))
        return draft.having(should_start=[draft.title])
    later = [part for one in passages[1:] for part in _SENTENCE_END.split(one.text)]
    steps = [_capital(step.strip()) for step in (*rest, *later) if step.strip()]
    is_report = bool(_TOTALLING.search(text) and _DOCUMENTS.search(text))
    return Blueprint(
        title=title_for(task),
        purpose=task,
        should_start=[shortened(task.rstrip("."), 200)],
        steps=[] if is_report else [task, *steps],
        notes=" ".join(steps) if is_report else "",
        report=Recipe() if is_report else None,
    )


def task_in(request: str) -> str:
    """Without "Could you please"."""
    request = one_line(request)
    wish = _WISH.match(request)
    return _capital(request[wish.end() if wish else 0 :].rstrip("?:")) or request


def title_for(task: str) -> str:
    """Its first clause, less any "Every Friday, we"."""
    when = _WHEN.match(task)
    words = task[when.end() if when else 0 :][:500].split()
    clause = " ".join(words[:2]) + _ASIDE.split(" ".join(["", *words[2:], ""]))[0]
    words = clause.split()[:_MOST_WORDS]
    while len(words) > 1 and words[-1].lower() in _SMALL_WORDS:
        words.pop()
    return shortened(_capital(" ".join(words).rstrip(".,:;!?。")), 60)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]

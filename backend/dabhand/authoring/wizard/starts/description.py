"""A first draft from a few sentences about what is wanted."""

import re

from dabhand.authoring.reports.recipe import Recipe
from dabhand.authoring.wizard.blueprint import Blueprint, one_line
from dabhand.authoring.wizard.starts.passages import Passage, lines_in, passages_of
from dabhand.authoring.wizard.starts.procedure import from_procedure
from dabhand.wording import shortened

_SENTENCE_END = re.compile(r"(?<=[.!?])\s(?=[^\sa-z])|(?<=。)")
_THEN = re.compile(r"(?:,| and|, and) then ")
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
_ASIDE = re.compile(r"[,:;(]| (?:from|so that|using|with|and|that|which|by|into|against|about) ")
_SMALL_WORDS = frozenset(["a", "an", "the", "of", "for", "to", "in", "on", "our", "my", "their"])
_TOTALLING = re.compile(r"\b(?:reports?|totals?|adds? up|tally|charts?|figures)\b", re.IGNORECASE)
_DOCUMENTS = re.compile(
    r"\b(?:from|of|across|up)\b[^.]{0,60}\b(?:documents|files|reports|\w*sheets|invoices|forms|logs"
    r"|exports?|pdfs|statements|receipts|returns|records|notes)\b",
    re.IGNORECASE,
)
_MOST_WORDS = 7


def from_description(text: str) -> Blueprint:
    """A list in it is its steps, and otherwise its sentences are."""
    if not (passages := passages_of(lines_in(text))):
        return Blueprint()
    task = task_in(_SENTENCE_END.split(passages[0].text)[0])
    draft = Blueprint(title=title_for(task), purpose=task, should_start=[_request(task)])
    if passages[0].kind != "prose":
        return from_procedure(passages, draft.title)
    if any(one.kind != "prose" for one in passages):
        purpose = Passage("prose", f"Purpose: {task_in(passages[0].text)}")
        return from_procedure(
            [Passage("heading", draft.title), purpose, *passages[1:]], draft.title
        )
    later = [part.strip() for one in passages for part in _SENTENCE_END.split(one.text)][1:]
    if _TOTALLING.search(text) and _DOCUMENTS.search(text):
        return draft.having(notes=" ".join(later).strip(), report=Recipe())
    steps = [part for sentence in (task, *later) for part in _THEN.split(sentence) if part]
    return draft.having(steps=[*map(_capital, steps)])


def task_in(request: str) -> str:
    """Without "Could you please"."""
    request = one_line(request)
    wish = _WISH.match(request)
    return _capital(request[wish.end() if wish else 0 :].rstrip("?:")) or request


def title_for(task: str) -> str:
    """Its first clause."""
    words = re.sub(r"^(?:An?|The) ", "", _request(task)).split()
    clause = " ".join(words[:2]) + _ASIDE.split(" ".join(["", *words[2:], ""]))[0]
    words = clause.split()[:_MOST_WORDS]
    while len(words) > 1 and words[-1].lower() in _SMALL_WORDS:
        words.pop()
    return shortened(_capital(" ".join(words).rstrip(".,:;!?。")), 60)


def _request(task: str) -> str:
    """Less any "Every Friday, we"."""
    when = _WHEN.match(task)
    return shortened(_capital(task[when.end() if when else 0 :].rstrip(".")), 200)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]

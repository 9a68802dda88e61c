"""Telling a sentence that asks for something from one that only gives background.

It knows English alone. In another language, most sentences count as asking.
"""

import re

from dabhand.skills.routing.terms import FILLERS

_WISH = re.compile(
    r"[?？]|\b(?:please|need|want|(?:would|d) like|help me|trying|have to"
    r"|(?:can|could|would) you)\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+")
_LEAD_INS = frozenset(("so", "and", "but", "also", "now", "then", "just", "ok"))
_CHAT = """hi hello hey dear thanks thank sorry hope regards anyway well okay good everyone nobody
last next since one two"""
_OPENERS = "do get give help use what how why which who where"
_NO_COMMAND = FILLERS.union(_CHAT.split()).difference(_OPENERS.split())
_INFLECTED = re.compile(r".{3,}ing|.{4,}(?:ed|ly|[^s]s)")
_STATING = frozenset(("is", "are", "was", "were", "has", "have", "had"))


def asks(sentence: str) -> bool:
    """A question, a wish, or a command, which opens with what could be a bare verb."""
    if _WISH.search(sentence):
        return True
    words = [word for word in _WORD.findall(sentence.lower()) if word not in _LEAD_INS]
    if len(words) < 3 or words[0] in _NO_COMMAND or _INFLECTED.fullmatch(words[0]):
        return False
    return _STATING.isdisjoint(words[1:4])

"""Running text as steps."""

import re

from dabhand.wording import capital

_END = re.compile(
    r"(?<=[.!?])(?<!\b[MD][rs]\.)(?<!\bMrs\.)(?<!\b[a-z]\.[a-z]\.)\s(?=[^\sa-z])|(?<=。)"
)
# None of these is likely to be a noun, as "order" and "email" are.
_VERBS = (
    "add ask attach calculate check compare confirm create decide draft explain fill find flag "
    "look make prepare read save send summarise summarize tell work write"
)
_NEXT = re.compile(
    rf"(?:^Then|, then|,? and then),? |(?:, and| and|,) (?=(?:{'|'.join(_VERBS.split())}) \S+ \S)"
)
_CONDITION = re.compile(
    r"\b(?:if|when|whenever|unless|never|not|otherwise)\b|n['’]t", re.IGNORECASE
)


def sentences_in(text: str) -> list[str]:
    return [*filter(None, map(str.strip, _END.split(text)))]


def steps_in(sentence: str) -> list[str]:
    """One with a condition stays whole, or its later parts would seem to hold always."""
    parts = [sentence] if _CONDITION.search(sentence) else _NEXT.split(sentence)
    return [capital(part) for part in parts if part]

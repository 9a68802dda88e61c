"""Putting a name that a person chose into a sentence, an outline or a file's name."""

import re

_MOST_NAME_BYTES = 180
"""Of the 255 in a file's name, the rest are for the months."""
_VOWEL_SOUND = re.compile(r"(?![Ee]u|[Uu](?:ni|s[aeu]|ti))[AEIOUaeiou]|[FHLMNRSX][A-Z\d]|[Hh]our")


def inert(text: str) -> str:
    """So that nothing in it, such as `{{f1}}`, is taken for a reference to a figure."""
    return re.sub(r"\{(?=\{)", "{ ", text)


def plain(text: str) -> str:
    """For an outline or the chat: neither a reference nor, with its stars, emphasis."""
    return re.sub(r"([\\*])", r"\\\1", inert(text))


def in_a_sentence(name: str) -> str:
    """ "Open Cases" becomes "open cases". "SLA breaches" and "Sent to Finance" keep their names."""
    words = name.split(" ")
    lowered = [word.lower() if word[1:].islower() else word for word in words]
    is_title = all(word[:1].isupper() for word in words)
    return " ".join(lowered if is_title else [lowered[0], *words[1:]])


def with_article(words: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(words) else 'a'} {words}"


def as_file_name(title: str) -> str:
    name = " ".join(re.sub(r'[\\/:*?"<>|{}$]', " ", title).split()).lstrip("-.~ ")
    return name.encode()[:_MOST_NAME_BYTES].decode(errors="ignore").rstrip(". ") or "Report"

"""Arabic and Hebrew. A PDF holds letters as they stand from left to right, and not as read."""

import re
import unicodedata

_LETTERS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]")

_OTHER = rf"[^\W_{_LETTERS}]"
_LATIN = rf"[^\W\d_{_LETTERS}]"
_NUMBER = r"[$£€₪]?\d+(?:[-.,:/٫٬]\d+)*%?"
_FORWARD_RUN = re.compile(rf"{_LATIN}(?:[^{_LETTERS}()]*{_OTHER})?|{_NUMBER}")
_BACKWARD_RUN = re.compile(rf"[{_LETTERS}](?:(?:(?!{_LATIN}).)*[{_LETTERS}])?")
_JOINED_FORMS = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]+")
_MIRRORED = str.maketrans("()[]", ")(][")


def as_read(shown: str) -> str:
    if not RIGHT_TO_LEFT.search(shown):
        return shown
    read = "\n".join(map(_line_as_read, shown.split("\n")))
    return _JOINED_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), read)


def runs_backwards(text: str) -> bool:
    """Whether most of its letters are written from right to left."""
    return len(RIGHT_TO_LEFT.findall(text)) > len(re.findall(_LATIN, text))


def _line_as_read(line: str) -> str:
    if runs_backwards(line):
        return _turned(line)
    return _BACKWARD_RUN.sub(lambda found: _turned(found[0]), line)


def _turned(text: str) -> str:
    """Numbers and Latin words keep their own order."""
    turned = _FORWARD_RUN.sub(lambda found: found[0][::-1], text)[::-1]
    # Programs differ on whether a bracket is named for its shape or for its meaning.
    return turned.translate(_MIRRORED) if re.match(r"[^(\[]*[)\]].*[(\[]", turned) else turned

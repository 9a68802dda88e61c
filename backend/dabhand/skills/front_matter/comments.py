"""Telling the comments in some lines of YAML from a `#` that is part of a value."""

import re
from dataclasses import dataclass

import yaml

from dabhand.skills.strict_yaml import YAML_ERRORS


@dataclass(frozen=True)
class Line:
    code: str
    comment: str
    """With the gap before it."""

    @property
    def text(self) -> str:
        return self.code + self.comment


def lines_of(texts: list[str]) -> list[Line]:
    source = "\n".join(texts)
    masked = _masked(source) if "#" in source else source
    cuts = (re.search(r"(?<![ \t])[ \t]*+#|$", line) for line in masked.split("\n"))
    return [
        Line(text[: cut.start()], text[cut.start() :])
        for text, cut in zip(texts, cuts, strict=False)
        if cut
    ]


def comments_in(lines: list[Line]) -> list[str]:
    """Each on a line of its own."""
    return [one.comment.lstrip() if one.code else one.comment for one in lines if one.comment]


def _masked(source: str) -> str:
    """With every `#` that is in a value blotted out."""
    letters = list(source)
    try:
        for token in yaml.scan(source, yaml.BaseLoader):
            if isinstance(token, yaml.ScalarToken):
                start, end = token.start_mark.index, token.end_mark.index
                if token.style in ("|", ">"):  # A comment may follow the mark.
                    start += len(source[start:end].partition("\n")[0])
                letters[start:end] = source[start:end].replace("#", "_")
    except YAML_ERRORS:
        return re.sub(r"(?<=\S)#|#(?=\S)(?<!^#)", "_", source, flags=re.MULTILINE)
    return "".join(letters)

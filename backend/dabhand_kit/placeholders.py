"""The blanks in a template, as people write them: {{client}}, [Client name], <<date>>, «Total»."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any

from dabhand_kit.names import key

# A name has a letter in it, so a footnote's [1] is none. Nor is a figure's {{f17}}.
PLACEHOLDER = re.compile(
    r"""(?<!\{) (?!\{\{\s*f\d+\s*[:}]) (?=[$[{<«][^]}>»]{0,100}[^\W\d_])
    (?: \{\{[^{}\n]{1,100}\}\} | \{%[^{}\n]{1,100}%\} | \$?\{[\w .'’()%#/&-]{1,60}\}
      | \[\[[^][\n]{1,100}\]\] | \[[^][\n]{1,100}\]
      | <<[^<>\n]{1,100}>> | <(?!\s*\d)[\w .'’()%#/&-]{1,60}> | «\S[^«»\n]{0,100}» )""",
    re.VERBOSE,
)


def name_in(placeholder: re.Match[str]) -> str:
    return bare(placeholder[0])


def bare(written: str) -> str:
    """With no brackets. A filter, as in `{{ total | money }}`, is no part of a name."""
    return re.sub(r"^(\$?\{|[\[<«])+|[}\]>»]+$", "", written.strip()).partition("|")[0].strip()


def substitute_across(
    pieces: Sequence[Any], pattern: re.Pattern[str], written: Callable[[re.Match[str]], str | None]
) -> int:
    """Replace matches in a text that formatting has cut into `pieces`, each with a `.text`.

    The new text takes the look of the piece that the match begins in. Where `written` gives None,
    the match stays. Gives the number that were replaced.
    """
    texts = [piece.text or "" for piece in pieces]
    starts, times = [0, *accumulate(map(len, texts))], 0
    for found in reversed([*pattern.finditer("".join(texts))]):
        if (new := written(found)) is None:
            continue
        times += 1
        for piece, (start, end) in zip(pieces, pairwise(starts), strict=True):
            if start < found.end() and found.start() < end:
                old = piece.text or ""
                before, after = old[: max(found.start() - start, 0)], old[found.end() - start :]
                piece.text, new = before + new + after * (found.end() <= end), ""
    return times


def column_named(placeholder: re.Match[str], list_name: str, headings: list[str]) -> int | None:
    """Which column of a list it stands for: {{items.price}} does, and so does a bare [Price]."""
    name, keys = name_in(placeholder), [*map(key, headings)]
    owner, dot, field = name.partition(".")
    if dot and key(owner).rstrip("s") == key(list_name).rstrip("s"):
        if key(field) not in keys:
            raise ValueError(f"{placeholder[0]} is none of the columns: {', '.join(headings)}.")
        name = field
    return keys.index(key(name)) if key(name) in keys else None

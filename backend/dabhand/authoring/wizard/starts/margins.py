"""What a document prints round its text: headers, footers, page numbers, a table of contents."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from dabhand_kit.reading.document import Line

_PAGE = re.compile(r"page (\d+),")
_PAGE_NUMBER = re.compile(r"\W{0,3}(?:page )?\d{1,3}(?: ?(?:of|/) ?\d{1,3})?\W{0,3}", re.IGNORECASE)
_LEADS_TO_A_PAGE = re.compile(r"(?:[.…_] ?[.…_] ?| \| )\d{1,3}$")
_LINES_IN_A_MARGIN = 2


def without_margins(lines: Sequence[Line]) -> list[Line]:
    running, last_seen = _on_most_pages(lines), {_letters(one): n for n, one in enumerate(lines)}

    def is_margin(n: int, line: Line) -> bool:
        is_in_contents = _LEADS_TO_A_PAGE.search(line.text) and last_seen[_letters(line)] > n
        return bool(
            line.locator.startswith(("header", "footer"))
            or _PAGE_NUMBER.fullmatch(line.text)
            or line in running
            or (is_in_contents and "table" not in line.locator)
        )

    return [line for n, line in enumerate(lines) if line.text and not is_margin(n, line)]


def _on_most_pages(lines: Sequence[Line]) -> set[Line]:
    """A PDF does not mark its headers and footers."""
    pages = defaultdict[str, list[Line]](list)
    for line in lines:
        if page := _PAGE.match(line.locator):
            pages[page[1]].append(line)
    edges = [{*page[:_LINES_IN_A_MARGIN], *page[-_LINES_IN_A_MARGIN:]} for page in pages.values()]
    counts = Counter(words for edge in edges for words in set(map(_letters, edge)))
    least = max(len(pages) / 2, 1)
    return {line for edge in edges for line in edge if counts[_letters(line)] > least}


def _letters(line: Line) -> str:
    return "".join(filter(str.isalpha, line.text)).casefold()

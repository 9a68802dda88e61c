"""Pages as people name them: 1-3,7,9-end."""

import re

_RANGE = re.compile(r"(\d+|last|end)(?:([-–])(\d+|last|end|))?")


def pages_in(ranges: str | None, count: int) -> list[int]:
    """Counted from 0, in the order given. None is all of them, and 5-1 runs backwards."""
    if ranges is None:
        return list(range(count))
    pages: list[int] = []
    for part in re.sub(r"\s", "", ranges.lower()).split(","):
        if part in ("odd", "even", "all"):
            pages += range(part == "even", count, 1 if part == "all" else 2)
            continue
        if not (found := _RANGE.fullmatch(part)):
            raise ValueError(f"'{ranges}' does not name pages. Write them like 1-3,7,9-end.")
        ends = (found[1], found[3] if found[2] else found[1])
        first, last = (int(end) if end.isdigit() else count for end in ends)
        if outside := [page for page in (first, last) if not 1 <= page <= count]:
            raise ValueError(f"There is no page {outside[0]}: the pages are 1 to {count}.")
        pages += range(first - 1, last) if first <= last else range(first - 1, last - 2, -1)
    return pages

"""Drawing paths as a tree that stays short however many there are."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from dabhand.wording import counted

_MOST_LINES = 120
# Each is how many folders deep to go, and how many files to name in each.
_ZOOMS = ((99, _MOST_LINES), (99, 10), (99, 3), (3, 3), (2, 3), (1, 20))


def draw_tree(paths: Sequence[str], most: int = _MOST_LINES) -> str:
    """`most` is how many files to name in any one folder. A path that ends in / is a folder."""
    parts = [path.split("/") for path in sorted(paths)]
    for depth, named in _ZOOMS:
        lines = list(_lines(parts, depth, min(named, most), ""))
        if len(lines) <= _MOST_LINES:
            break
    return "\n".join(lines)


def _lines(paths: list[list[str]], depth: int, most: int, indent: str) -> Iterator[str]:
    folders = defaultdict(list)
    for first, *rest in paths:
        if rest:
            folders[first].append(rest)
    # Folders are how one finds the way, so more of them are named than of files.
    most_folders = max(most, 40)
    for name, inside in list(folders.items())[:most_folders]:
        yield f"{indent}{name}/ ({counted(sum(bool(path[-1]) for path in inside), 'file')})"
        if depth > 1:
            yield from _lines(inside, depth - 1, most, indent + "  ")
    if len(folders) > most_folders:
        yield f"{indent}… and {counted(len(folders) - most_folders, 'more folder')}"

    files = [path[0] for path in paths if len(path) == 1 and path[0]]
    yield from (indent + name for name in files[:most])
    if left_out := files[most:]:
        endings = Counter(PurePosixPath(name).suffix.lower() or "other" for name in left_out)
        kinds = ", ".join(f"{number} {ending}" for ending, number in endings.most_common(4))
        yield f"{indent}… and {counted(len(left_out), 'more file')} ({kinds})"

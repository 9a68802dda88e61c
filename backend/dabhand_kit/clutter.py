"""Files that nobody put in a folder, or in a zip of one, on purpose."""

_SYSTEM_FOLDERS = frozenset(
    ("__macosx", "$recycle.bin", "#recycle", "@eadir", "lost+found", "system volume information")
)


def is_clutter(path: str) -> bool:
    """Office's lock files, and what Finder, Explorer and file servers leave in folders."""
    *folders, name = path.lower().split("/")
    return (
        name.startswith("~$")
        or name in ("thumbs.db", "desktop.ini")
        or (name.startswith("~") and name.endswith(".tmp"))
        or any(part in _SYSTEM_FOLDERS or part.startswith(".") for part in (*folders, name))
    )

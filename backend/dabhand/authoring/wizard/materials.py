"""The files that a person gives the wizard: where a draft holds them, and where its skill does."""

from collections.abc import Iterable

SAMPLES, TEMPLATE, SCRIPTS, REFERENCES = "samples/", "template/", "scripts/", "references/"

_IN_SKILL = {
    SAMPLES: "examples/samples/",
    TEMPLATE: "assets/template/",
    SCRIPTS: SCRIPTS,
    REFERENCES: REFERENCES,
}


def in_skill(path: str) -> str | None:
    """None for a file of the draft's conversation that is no part of the skill."""
    return _moved(path, _IN_SKILL.items())


def in_draft(path: str) -> str | None:
    return _moved(path, ((theirs, ours) for ours, theirs in _IN_SKILL.items()))


def under(folder: str, paths: Iterable[str]) -> list[str]:
    return sorted(path for path in paths if path.startswith(folder))


def _moved(path: str, folders: Iterable[tuple[str, str]]) -> str | None:
    return next((new + path[len(old) :] for old, new in folders if path.startswith(old)), None)

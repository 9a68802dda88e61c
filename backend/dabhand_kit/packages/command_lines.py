"""Reading the command lines of pip, npm and their kin."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from dabhand_kit.packages import Index

_PYTHON = re.compile(r"py|python[\d.]*")
_INSTALLERS: dict[tuple[str, ...], Index] = {
    ("pip", "install"): "pypi",
    ("pipx", "install"): "pypi",
    ("poetry", "add"): "pypi",
    ("uv", "add"): "pypi",
    ("uv", "pip", "install"): "pypi",
    ("uv", "tool", "install"): "pypi",
    ("yarn", "global", "add"): "npm",
    **{
        (program, verb): "npm"
        for program in ("npm", "pnpm", "yarn", "bun")
        for verb in ("install", "i", "add", "ci")
    },
}
_TAKE_A_VALUE = {
    *("-r", "--requirement", "-c", "--constraint", "-e", "--editable", "-i", "--index-url"),
    *("--extra-index-url", "--index", "-f", "--find-links", "-t", "--target", "--prefix"),
    *("--python", "-p", "--only-binary", "--no-binary", "--trusted-host", "--registry", "--cwd"),
    *("--workspace", "-w", "--filter", "--group", "--extra", "--with", "--with-requirements"),
    *("--project", "--directory", "--from", "--package", "--env-file", "--upgrade-strategy"),
}


@dataclass(frozen=True)
class Words:
    plain: list[str] = field(default_factory=list)
    options: list[tuple[str, str]] = field(default_factory=list)

    def values(self, *names: str) -> list[str]:
        return [value for name, value in self.options if name in names]


def sorted_out(words: Sequence[str], *, up_to_a_command: bool = False) -> Words:
    """`up_to_a_command`: the first plain word begins a command, whose options are its own."""
    found, rest = Words(), iter(words)
    for word in rest:
        if word.startswith("-"):
            name, has_value, value = word.partition("=")
            is_apart = name in _TAKE_A_VALUE and not has_value
            found.options.append((name, next(rest, "") if is_apart else value))
        else:
            found.plain.extend([word, *rest] if up_to_a_command else [word])
    return found


def module_run_by(words: Sequence[str]) -> str | None:
    is_python = len(words) > 2 and _PYTHON.fullmatch(words[0].rpartition("/")[2])
    return words[2] if is_python and words[1] == "-m" else None


def installation(words: Sequence[str]) -> tuple[Index, Words] | None:
    """What the command would install, if it installs."""
    program, *rest = words[2:] if module_run_by(words) else words
    program = program.rpartition("/")[2].rstrip("0123456789.")
    for length in (1, 2):
        if index := _INSTALLERS.get((program, *rest[:length])):
            return index, sorted_out(rest[length:])
    return None

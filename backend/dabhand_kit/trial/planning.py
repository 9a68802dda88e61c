"""Which scripts to try, and with which arguments. None of the skill's code has run yet."""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from dabhand_kit.trial.stand_ins import value_for

_RUNTIMES = {
    ".py": "python",
    **dict.fromkeys((".sh", ".bash"), "shell"),
    **dict.fromkeys((".js", ".mjs", ".cjs"), "node"),
}
_INTERPRETERS = {b"python": "python", b"uv ": "python", b"node": "node", b"sh": "shell"}
_OTHERS = (".ts", ".rb", ".pl", ".ps1", ".bat", ".php", ".r", ".go", ".swift", ".wasm", ".wat")
_NOT_FOR_RUNNING = re.compile(
    r"^\.\./|(^|/)(tests?|node_modules|assets|templates?|examples?|evals)/"
    r"|(^|/)(test_[^/]*|__init__\.py|conftest\.py)$|[._](test|spec|min|config|d)\.\w+$"
)
_MOST_COMMANDS = 4
_CODE = re.compile(r"`([^`\n]+)`")
_OPTIONAL = re.compile(r"(?<=\s)\[[^\[\]]*\]|(?<=\s)(\.\.\.|…)")
_PLACEHOLDER = re.compile(r"<([\w][\w ./|:-]*)>|\$\{?(\w+)\}?|\{\{?(\w+)\}\}?")
_END = re.compile(r"[|;&<#]|\d?>")


def plan() -> None:
    request, folder = json.load(sys.stdin), Path(os.environ["SKILL_DIR"])
    entry, entry_runtime = request["entry"]
    shown = list(_commands(request["instructions"]))
    scripts, cannot_run = [], []
    for path in sorted(request["files"]):
        file, is_entry = folder / path, path == entry
        runtime = entry_runtime if is_entry and entry_runtime != "wasm" else _runtime_of(file)
        commands = _arguments_of(path, shown) if runtime else []
        if _NOT_FOR_RUNNING.search(path) and not (is_entry or commands):
            continue
        if runtime:
            script = {"path": path, "runtime": runtime, "commands": commands, "is_entry": is_entry}
            scripts.append(((not is_entry, not commands, not _has_main(file, runtime)), script))
        elif file.suffix.lower() in _OTHERS:
            cannot_run.append(path)
    likeliest = [script for _, script in sorted(scripts, key=lambda ranked: ranked[0])]
    most = request["most"]
    left = [script["path"] for script in likeliest[most:]]
    print(json.dumps({"scripts": likeliest[:most], "left": left, "cannot_run": cannot_run}))


def _runtime_of(file: Path) -> str | None:
    if file.suffix:
        return _RUNTIMES.get(file.suffix.lower())
    with file.open("rb") as content:
        first = content.readline(200)
    named = (runtime for word, runtime in _INTERPRETERS.items() if word in first)
    return next(named, None) if first.startswith(b"#!") else None


def _has_main(file: Path, runtime: str) -> bool:
    return runtime != "python" or b"__main__" in file.read_bytes()


def _commands(instructions: str) -> Iterator[list[str]]:
    """The words of each line of code, with a value for each placeholder."""
    is_fenced = False
    for line in instructions.replace("\\\n", " ").splitlines():
        if line.lstrip().startswith(("```", "~~~")):
            is_fenced = not is_fenced
            continue
        is_code = is_fenced or (line.startswith(("    ", "\t")) and "`" not in line)
        for code in [line] if is_code else _CODE.findall(line):
            filled = _PLACEHOLDER.sub(_fill, _OPTIONAL.sub("", code[:1000]))
            with suppress(ValueError):
                yield shlex.split(filled.replace("\0", ""))


def _fill(placeholder: re.Match[str]) -> str:
    name = "".join(filter(None, placeholder.groups()))
    is_a_file = re.fullmatch(r"[\w/-]+\.\w{2,4}", name)
    return name if is_a_file else name.split("|")[0] if "|" in name else value_for(name)


def _arguments_of(path: str, shown: list[list[str]]) -> list[list[str]]:
    """One for each different way that it is called, going by the first word."""
    name, module = PurePosixPath(path).name, path.removesuffix(".py").replace("/", ".")
    found: dict[str, list[str]] = {}
    for words in shown:
        for place, word in enumerate(words):
            if word.rpartition("/")[2] == name or (word == module and "-m" in words[:place]):
                rest = words[place + 1 :]
                end = next((n for n, one in enumerate(rest) if _END.match(one)), len(rest))
                if not {"-h", "--help"} & {*rest[:end]}:
                    found.setdefault("".join(rest[: min(end, 1)]), rest[:end])
                break
    # A name alone is mostly a mention, and no call.
    return sorted(found.values(), key=lambda arguments: not arguments)[:_MOST_COMMANDS]

"""What answers to `pip`, `uv`, `npm` and their kin in an imported skill's sandbox.

Instructions often begin with an install. Nothing can be fetched here, and it has been done.
"""

import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path
from typing import NoReturn

from dabhand_kit.packages.command_lines import Words, installation, sorted_out
from dabhand_kit.worker.layer import NODE_MODULES, STAND_INS_FOLDER

_PIP = ("python3", "-m", "pip")


def answer(words: list[str]) -> None:
    match installation(words), words:
        case ("pypi", asked), _:
            _pip_install(asked)
        case ("npm", asked), _:
            _npm_install(asked)
        case _, ["pip" | "pip3", *rest] | ["uv", "pip", *rest]:
            _become([*_PIP, *rest])
        case _, ["uv", "sync" | "venv" | "lock", *_]:
            _done()
        case _, ["uv", "run", *rest]:
            command = sorted_out(rest, up_to_a_command=True)
            is_module = command.values("-m", "--module")
            is_script = command.values("--script") or "".join(command.plain[:1]).endswith(".py")
            python = ["python3", "-m"] if is_module else ["python3"] if is_script else []
            _become([*python, *command.plain])
        case _, ["uvx" | "npx", *rest] | ["pipx", "run", *rest] | ["uv", "tool", "run", *rest]:
            program, *arguments = sorted_out(rest, up_to_a_command=True).plain or [""]
            _become([_without_versions(program).rpartition("/")[2], *arguments])
        case _, ["npm" | "pnpm" | "yarn", "run", name, *rest] if command_line := _script(name):
            _become(["sh", "-c", f'{command_line} "$@"', name, *rest[rest[:1] == ["--"] :]])
        case _, ["npm", "root", *_]:
            print(NODE_MODULES)
        case _, ["npm", "list" | "ls", *rest]:
            _become(["npm", "ls", "--prefix=/", *sorted_out(rest).plain])
        case _:
            _become(words)


def _pip_install(asked: Words) -> None:
    lists = [f"--requirement={path}" for path in asked.values("-r", "--requirement")]
    if not (asked.plain or lists):
        _done()
    _become([*_PIP, "install", *lists, *asked.plain])


def _npm_install(asked: Words) -> None:
    names = [_without_versions(word) for word in asked.plain]
    if absent := [name for name in names if not (NODE_MODULES / name / "package.json").exists()]:
        sys.exit("\n".join(f"Cannot find package '{name}'" for name in absent))
    _done()


def _script(name: str) -> str | None:
    """One of the skill's package.json, to run here: npm would go to its read-only folder."""
    folder = Path(os.environ["SKILL_DIR"])
    if Path("package.json").exists():
        return None
    try:
        words = json.loads((folder / "package.json").read_bytes())["scripts"][name].split(" ")
    except (OSError, ValueError, KeyError):
        return None
    return " ".join(
        shlex.quote(str(folder / word)) if (folder / word).is_file() else word for word in words
    )


def _without_versions(word: str) -> str:
    return re.split(r"(?<=.)[@\[<>=]", word)[0]


def _done() -> NoReturn:
    print("Already satisfied: this skill's packages are installed.")
    sys.exit()


def _become(words: list[str]) -> NoReturn:
    folders = [folder for folder in os.get_exec_path() if Path(folder) != STAND_INS_FOLDER]
    name = "".join(words[:1])
    if not (program := shutil.which(name, path=":".join(folders))):
        sys.exit(f"Cannot find package '{name}'")
    os.execv(program, [program, *words[1:]])


if __name__ == "__main__":
    os.environ["PYTHONPATH"] = os.environ.pop("ITS_PYTHONPATH")
    answer(sys.argv[1:])

"""What a skill's files say, and show, that it needs."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from typing import Any

from dabhand_kit.packages import Index, known
from dabhand_kit.packages.command_lines import installation, module_run_by, sorted_out
from dabhand_kit.packages.manifests import Manifests
from dabhand_kit.packages.wanted import Wanted
from dabhand_kit.scan import syntax
from dabhand_kit.scan.languages import language_of, text_of
from dabhand_kit.scan.notes import Command, Import

_NOT_RUN = re.compile(
    r"(?:^|/)(?:tests?|__tests__|evals|fixtures|node_modules|site-packages)/"
    r"|(?:^|/)(?:test_[^/]*|conftest|setup)\.py$|_test\.py$|\.(?:test|spec)\.\w+$"
)
_FOR_THE_USERS_PROJECT = re.compile(r"(?:^|/)(?:assets|templates?|boilerplate)/")
_PLACEHOLDER = re.compile(
    r"(?:your|my|some)[_-]|(?:package|pkg|name|foo|x)(?:[_-]?name)?(?![\w.-])", re.I
)
_PROGRAM = re.compile(r"[a-z][a-z0-9_+-]{1,30}")


def needs_of(files: Mapping[str, bytes]) -> dict[str, Any]:
    """In the shape of the server's `Needs`."""
    return _Search(files).needs()


class _Search:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        nearest_first = sorted(files, key=lambda path: (path.count("/"), path))
        self._texts = {path: text for path in nearest_first if (text := text_of(files[path]))}
        self._wanted = Wanted()
        self._manifests = Manifests(self._texts, self._wanted)
        self._own = _own_names(files)

    def needs(self) -> dict[str, Any]:
        used = [path for path in self._texts if _is_used(path)]
        for path in used:
            self._manifests.read(path)
        scripts = [p for p in used if language_of(p, self._texts[p]) not in (None, "other")]
        notes = {path: syntax.read(path, self._files[path]) for path in [*scripts, *self._pages()]}
        for path, noted in notes.items():
            for command in filter(lambda command: command.words, noted.commands):
                self._installs(path, command)
        for path, noted in notes.items():
            is_script = not path.lower().endswith(".md")
            for imported in noted.imports:
                self._import(path, imported, is_script)
            for command in filter(lambda command: command.words, noted.commands):
                self._start(path, command, is_script)
        return self._wanted.needs()

    def _pages(self) -> list[str]:
        """The instructions, and the pages of the skill's own that they name."""
        main = [path for path in self._texts if path.lower() == "skill.md"]
        text = "".join(self._texts[path] for path in main)
        others = [p for p in self._texts if p.lower().endswith(".md") and not p.startswith("../")]
        return [*main, *(path for path in others if path not in main and path in text)]

    def _installs(self, path: str, command: Command) -> None:
        index: Index
        if command.words[:2] == ("uv", "run"):
            given = sorted_out(command.words[2:], up_to_a_command=True).values("--with")
            index, named = "pypi", [part for one in given for part in _apart(one)]
        elif found := installation(command.words):
            (index, words), named = found, found[1].plain
            for listed in words.values("-r", "--requirement"):
                self._requirements_called(posixpath.basename(listed))
        else:
            return
        # A reference page tells of much that the skill itself never runs.
        is_aside = path.lower().endswith(".md") and path.lower() != "skill.md"
        for requirement in named:
            is_known = requirement.lower() in known.WELL_KNOWN[index]
            if is_known or not (is_aside or _PLACEHOLDER.match(requirement)):
                self._wanted.mention(index, requirement, path)

    def _requirements_called(self, name: str) -> None:
        for path in self._texts:
            if posixpath.basename(path) == name and _is_used(path) and "dev" not in name:
                self._manifests.requirements(path)

    def _import(self, path: str, imported: Import, is_script: bool) -> None:
        if imported.language == "python":
            is_own = imported.name.partition(".")[0] in self._own or imported.name.startswith(".")
            self._infer(
                "pypi", [] if is_own else known.python_packages(imported.name), path, is_script
            )
        elif (
            name := known.node_package(imported.name)
        ) and f"node_modules/{name}" not in self._own:
            versions = self._manifests.for_developers.get(name)
            self._infer("npm", [f"{name}@{versions}" if versions else name], path, is_script)

    def _infer(self, index: Index, candidates: list[str], path: str, is_script: bool) -> None:
        if is_script or known.WELL_KNOWN[index].intersection(candidates[:1]):
            self._wanted.infer(index, candidates, path)

    def _start(self, path: str, command: Command, is_script: bool) -> None:
        program = command.words[0].removeprefix("/usr/bin/").removeprefix("/usr/local/bin/")
        if module := module_run_by(command.words):
            self._import(path, Import("python", module, command.line), is_script=False)
        elif program in known.PYTHON_PROGRAMS:
            self._wanted.infer("pypi", [program], path)
        elif _PROGRAM.fullmatch(program) and program not in known.NOT_PROGRAMS:
            is_sure = is_script or program in known.PROGRAMS
            if is_sure and program not in self._own:
                self._wanted.program(program, path, command.line)


def _is_used(path: str) -> bool:
    is_for_others = _FOR_THE_USERS_PROJECT.search(path) and not path.endswith((".py", ".sh"))
    return not (_NOT_RUN.search(path) or is_for_others)


def _apart(requirements: str) -> list[str]:
    """`--with a,b`, but not `--with "a>=1,<2"`."""
    return [requirements] if "[" in requirements else re.split(r",(?=\w)", requirements)


def _own_names(paths: Iterable[str]) -> set[str]:
    """Its modules, its programs, and the Node packages that it carries."""
    names = set()
    for path in paths:
        *folders, name = path.split("/")
        if name.endswith((".py", ".so")):
            names.update([*folders, name.partition(".")[0]])
        elif "." not in name:
            names.add(name)
        if name == "package.json" and "node_modules" in folders:
            names.add("/".join(folders[folders.index("node_modules") :]))
    return names

"""Running one file of a skill's `tests/`, and printing how each of its tests came out."""

import importlib.metadata
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from dabhand_kit.worker.frames import LAYER_FOLDERS

if TYPE_CHECKING:
    import pytest

_PROGRAMS = {".sh": "bash", ".js": "node", ".mjs": "node", ".cjs": "node"}
_MOST_TOLD, _MOST_CHARACTERS = 50, 3000
_OPTIONS = (
    *("--tb=short", "--color=no", "--import-mode=importlib", "--override-ini=addopts="),
    *("--disable-plugin-autoload", "-pno:faulthandler", "-Werror::pytest.PytestCollectionWarning"),
)


@dataclass(frozen=True)
class Failure:
    name: str
    cause: str
    trace: str = ""


@dataclass
class Tally:
    passed: int = 0
    failed: list[Failure] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def fail(self, name: str, cause: str, trace: str = "") -> None:
        if len(self.failed) < _MOST_TOLD:
            self.failed.append(Failure(name, cause[:300], trace[-_MOST_CHARACTERS:]))


def is_test_file(path: str) -> bool:
    file = PurePosixPath(path)
    is_named_so = file.stem.startswith("test") or file.stem.endswith(("_test", ".test"))
    return is_named_so and file.suffix in (".py", *_PROGRAMS)


def main(path: str) -> None:
    os.chdir(skill := _writable_copy(Path(os.environ["SKILL_DIR"])))
    file, tally = skill / path, Tally()
    sys.path[:0] = map(str, (file.parent, skill / "scripts", skill))
    # What a test prints must not be taken for the tally.
    with os.fdopen(os.dup(1), "w") as out:
        os.dup2(2, 1)
        if file.suffix == ".py":
            _python(file, tally)
        elif re.search(rb"(?m)^\s*(?!#|//)\S", file.read_bytes()):
            tally.passed += _ends_well(file, tally, _PROGRAMS[file.suffix], str(file))
        json.dump(asdict(tally), out)
    os._exit(0)  # Or a thread that a test left running would be waited for.


def _writable_copy(skill: Path) -> Path:
    """Tests are written to be run in a checkout, with any files that the skill has above it."""
    root = Path(*skill.parts[:3])
    copy = Path(shutil.copytree(root, Path(tempfile.mkdtemp(), root.name)))
    for path in (copy, *copy.rglob("*")):
        path.chmod(path.stat().st_mode | 0o200)
    return copy / skill.relative_to(root)


def _python(file: Path, tally: Tally) -> None:
    source = file.read_bytes()
    try:
        import pytest
    except ImportError:
        # unittest can show that it fails, but not that it has seen every test.
        if b"TestCase" in source and b"pytest" not in source:
            words = ("-m", "unittest", "discover", str(file.parent), file.name)
            _ends_well(file, tally, sys.executable, *words)
        tally.skipped.append("It needs pytest. Add that to the skill's packages, or to the image.")
        return
    options = [*_OPTIONS, *_plugins_among_its_packages(), str(file)]
    status = pytest.main(options, plugins=[watcher := _Watcher(tally)])
    is_whole = status in (0, pytest.ExitCode.NO_TESTS_COLLECTED) and not watcher.waiting
    if not (tally.failed or is_whole):
        tally.fail(file.name, "It ended before its tests were done.")
    # One that keeps its own count of failures tells of them only by how it exits.
    if not tally.failed and b"__main__" in source and not re.search(rb"pytest|unittest", source):
        _ends_well(file, tally, sys.executable, str(file))


def _plugins_among_its_packages() -> list[str]:
    """Those of whichever Python the sandbox borrows would make results differ by machine."""
    plugins = importlib.metadata.entry_points(group="pytest11")
    return [
        f"-p{one.name}"
        for one in plugins
        if one.dist and str(one.dist.locate_file("")).startswith(LAYER_FOLDERS)
    ]


@dataclass(eq=False)
class _Watcher:
    """A plugin for pytest."""

    tally: Tally
    waiting: int = 0

    def pytest_collection_finish(self, session: "pytest.Session") -> None:
        self.waiting = len(session.items)

    def pytest_pyfunc_call(self, pyfuncitem: "pytest.Function") -> None:
        """pytest only warns of a test that returns its verdict."""
        test = pyfuncitem.obj

        def heeded(**fixtures: object) -> None:
            assert test(**fixtures) is not False, "It returned False."

        if not inspect.iscoroutinefunction(test):
            pyfuncitem.obj = heeded

    def pytest_collectreport(self, report: "pytest.CollectReport") -> None:
        self._note(report, report.nodeid)

    def pytest_runtest_logreport(self, report: "pytest.TestReport") -> None:
        self.tally.passed += report.passed and report.when == "call"
        self.waiting -= report.when == "teardown"
        self._note(report, report.nodeid.rpartition("::")[2])

    def _note(self, report: "pytest.CollectReport | pytest.TestReport", name: str) -> None:
        if report.failed:
            trace = report.longreprtext
            cause = re.search(r"(?m)^E {3}(\S.*)", trace) or re.search(r"(?m)^E +(.*)", trace)
            self.tally.fail(name, cause[1] if cause else trace.partition("\n")[0], trace)
        elif report.skipped and len(self.tally.skipped) < _MOST_TOLD:
            why = report.longrepr
            self.tally.skipped.append(why[2] if isinstance(why, tuple) else "It is known to fail.")


def _ends_well(file: Path, tally: Tally, program: str, *words: str) -> bool:
    if not shutil.which(program):
        tally.skipped.append(f"It needs {program}, which the sandbox does not have.")
        return False
    # A pipe would be waited on for as long as anything that the test left running.
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        if status := subprocess.call([program, *words], stdout=log, stderr=log):
            log.seek(0)
            tally.fail(file.name, f"It ended with status {status}.", log.read())
    return not status

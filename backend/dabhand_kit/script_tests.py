"""Running one file of a skill's `tests/`, and printing how each of its tests came out."""

import importlib.util
import inspect
import json
import os
import subprocess
import sys
import traceback
import unittest
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from types import ModuleType

_PROGRAMS = {".sh": "bash", ".js": "node", ".mjs": "node", ".cjs": "node"}
_MOST_TOLD, _MOST_CHARACTERS = 50, 3000


def is_test_file(path: str) -> bool:
    file = PurePosixPath(path)
    is_named_so = file.stem.startswith("test") or file.stem.endswith(("_test", ".test"))
    return is_named_so and file.suffix in (".py", *_PROGRAMS)


def main(path: str) -> None:
    skill = Path(os.environ["SKILL_DIR"])
    file = skill / path
    sys.path[:0] = map(str, (file.parent, skill / "tests", skill / "scripts", skill))
    # What a test prints must not be taken for the report.
    with os.fdopen(os.dup(1), "w") as report:
        os.dup2(2, 1)
        json.dump(_python(file) if file.suffix == ".py" else _program(file), report)


def _python(file: Path) -> dict[str, object]:
    try:
        module = _imported(file)
    except unittest.SkipTest as skip:
        return {"skipped": [str(skip)]}
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "pytest":
            return {"skipped": ["It needs pytest, and only unittest is here."]}
        return {"failed": [_failure(file.name, traceback.format_exc())]}
    tests, result = unittest.defaultTestLoader.loadTestsFromModule(module), unittest.TestResult()
    tests.addTests(_functions(module))
    tests.run(result)
    failed = [(_name(test), trace) for test, trace in (*result.errors, *result.failures)]
    failed += [(_name(test), "It was expected to fail.") for test in result.unexpectedSuccesses]
    return {
        "passed": max(0, result.testsRun - len(failed) - len(result.skipped)),
        "failed": [_failure(*one) for one in failed[:_MOST_TOLD]],
        "skipped": [reason for _, reason in result.skipped[:_MOST_TOLD]],
    }


def _imported(file: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(file.stem, file)
    assert spec and spec.loader
    module = sys.modules[file.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _functions(module: ModuleType) -> Iterator[unittest.TestCase]:
    """Plain functions, as they are written for pytest."""

    def needs_pytest() -> None:
        raise unittest.SkipTest("It needs pytest, and only unittest is here.")

    for name, function in vars(module).items():
        if name.startswith("test") and inspect.isfunction(function):
            is_plain = not (
                inspect.signature(function).parameters or inspect.iscoroutinefunction(function)
            )
            yield unittest.FunctionTestCase(function if is_plain else needs_pytest)


def _program(file: Path) -> dict[str, object]:
    program = _PROGRAMS[file.suffix]
    try:
        ended = subprocess.run(
            [program, file], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
        )
    except FileNotFoundError:
        return {"skipped": [f"It needs {program}, which the sandbox does not have."]}
    if ended.returncode == 0:
        return {"passed": 1}
    output = ended.stdout.decode(errors="replace").rstrip()
    return {"failed": [_failure(file.name, f"{output}\nIt ended with status {ended.returncode}.")]}


def _name(test: unittest.TestCase) -> str:
    return test.id().partition(" ")[0].rpartition(".")[2]


def _failure(name: str, trace: str) -> dict[str, str]:
    """Its cause is the first line after the last frame."""
    lines = trace.strip().splitlines()
    frames = [number for number, line in enumerate(lines) if line.startswith('  File "')]
    after = lines[frames[-1] :] if frames else lines[-1:]
    cause = next((line for line in after if not line.startswith(" ")), lines[-1])
    return {"name": name, "cause": cause[:300], "trace": trace[-_MOST_CHARACTERS:]}

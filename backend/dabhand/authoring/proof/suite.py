"""Reading and writing the tests among a skill's files. Each function here may block."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from dabhand.authoring.proof.cases import ScriptTest, TaskTest, TriggerTest, as_list
from dabhand.authoring.proof.json_file import BrokenTests, JsonFile
from dabhand.conversations.paths import folders_above, is_within
from dabhand.errors import BadInput, NotFound
from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.skill import Problem
from dabhand.text import folded
from dabhand_kit.clutter import is_clutter
from dabhand_kit.script_tests import is_test_file

TASKS, TRIGGERS, INPUTS = "evals/evals.json", "evals/triggers.json", "evals/files"

_MOST_TESTS = 500
_EMPTY = {TASKS: b'{"evals": []}', TRIGGERS: b"[]"}

Test = TaskTest | TriggerTest | ScriptTest
Places = Mapping[str, list[str]]
"""The files at or under each path."""


@dataclass
class Suite:
    tests: dict[str, Test] = field(default_factory=dict)
    """By key: a script's path, or a file and a position in it."""
    problems: list[Problem] = field(default_factory=list)

    @property
    def triggers(self) -> list[TriggerTest]:
        return [test for test in self.tests.values() if isinstance(test, TriggerTest)]


def read_suite(contents: Contents) -> Suite:
    """A broken test stops no other."""
    suite = Suite()
    for path in _json_files(contents):
        try:
            _read_into(suite, path, contents)
        except BrokenTests as error:
            suite.problems.append(error.problem)
    for path in sorted(contents.files):
        if is_for_tests(path) and is_test_file(path) and not is_within(path, "evals"):
            suite.tests[path] = ScriptTest(path=path)
    return suite


def is_for_tests(path: str) -> bool:
    folders = path.split("/")[:-1]
    is_its_own = not (is_clutter(path) or {"..", "node_modules"}.intersection(folders))
    return is_its_own and (is_within(path, "evals") or "tests" in folders)


def is_fixture(path: str) -> bool:
    """A script test's verdict may hang on it, as on conftest.py or a file of expected values."""
    return is_for_tests(path) and not (is_within(path, "evals") or is_test_file(path))


def missing_files(test: TaskTest, contents: Contents) -> list[str]:
    places = _places_in(contents)
    return [given for given in test.files if not _place_of(given, places)]


def input_files(test: TaskTest, contents: Contents) -> dict[str, str]:
    """The skill's path of each, by its path in the test. A file or folder keeps only its name."""
    places = _places_in(contents)
    named = dict.fromkeys(filter(None, (_place_of(given, places) for given in test.files)))
    return {
        path.removeprefix(posixpath.dirname(place)).lstrip("/"): path
        for place in named
        for path in places[place]
    }


def with_trigger_test(contents: Contents, query: str, should_trigger: bool) -> Contents:
    """In place of any that has the same words."""
    test = TriggerTest(query=query, should_trigger=should_trigger)
    for key, old in reversed(read_suite(contents).tests.items()):
        if isinstance(old, TriggerTest) and folded(old.query).split() == folded(query).split():
            contents = without_test(contents, key)
    file = _with_room(contents, TRIGGERS)
    file.entries.append(test.model_dump())
    return contents.changed({TRIGGERS: file.written()})


def with_task_test(contents: Contents, test: TaskTest) -> Contents:
    file = _with_room(contents, TASKS)
    ids = [entry.get("id") for entry in file.entries if isinstance(entry, dict)]
    number = max((id for id in ids if isinstance(id, int)), default=0) + 1
    written = test.model_dump(mode="json", exclude_defaults=True, exclude={"checks"})
    checks = [
        {"type": check.type, **check.model_dump(mode="json", exclude_defaults=True)}
        for check in test.checks
    ]
    file.entries.append({"id": number, **written, **({"checks": checks} if checks else {})})
    return contents.changed({TASKS: file.written()})


def without_test(contents: Contents, key: str) -> Contents:
    """The input files that were kept for it alone go too."""
    tests = read_suite(contents).tests
    if (test := tests.pop(key, None)) is None:
        raise NotFound("The skill has no such test. It may have been removed already.")
    if isinstance(test, ScriptTest):
        return contents.changed({test.path: None})
    path, _, position = key.rpartition("#")
    file = _opened(contents, path)
    del file.entries[int(position)]
    needed = {path for other in tests.values() for path in _paths_of(other, contents)}
    unused = [one for one in _paths_of(test, contents) - needed if is_within(one, INPUTS)]
    return contents.changed({path: file.written(), **dict.fromkeys(unused)})


def _paths_of(test: Test, contents: Contents) -> set[str]:
    return set(input_files(test, contents).values()) if isinstance(test, TaskTest) else set()


def _json_files(contents: Contents) -> Iterator[str]:
    """Published skills call their trigger tests by many names."""
    for path in sorted(contents.files, key=lambda path: (path == TASKS, path)):
        folder, name = posixpath.split(path)
        is_triggers = folder == "evals" and "trigger" in name and name.endswith(".json")
        if path == TASKS or (is_triggers and "result" not in name and not is_clutter(path)):
            yield path


def _opened(contents: Contents, path: str) -> JsonFile:
    return JsonFile(path, contents.files.get(path) or SkillFile(0, lambda: _EMPTY[path]))


def _with_room(contents: Contents, path: str) -> JsonFile:
    if len((file := _opened(contents, path)).entries) >= _MOST_TESTS:
        raise BadInput(f"{path} is full, at {_MOST_TESTS} tests. Remove one first.")
    return file


def _read_into(suite: Suite, path: str, contents: Contents) -> None:
    file, places = _opened(contents, path), _places_in(contents)
    if len(file.entries) > _MOST_TESTS:
        raise BrokenTests(path, 1, f"It holds over {_MOST_TESTS} tests. Keep those that matter.")
    for position, entry in enumerate(file.entries):
        try:
            suite.tests[f"{path}#{position}"] = _test_of(entry, path, position, places)
        except _Fault as fault:
            line = file.line_of(position, *fault.place)
            suite.problems.append(Problem(file=path, line=line, message=str(fault)))


class _Fault(Exception):
    def __init__(self, message: str, *place: int | str) -> None:
        super().__init__(message)
        self.place = place


def _test_of(entry: Any, path: str, position: int, places: Places) -> Test:
    if not isinstance(entry, dict):
        raise _Fault("A test should be an object, in curly brackets.")
    entry = {key: value for key, value in entry.items() if value is not None}
    if isinstance(checks := entry.get("checks"), list) and all(isinstance(x, str) for x in checks):
        entry["assertions"] = [*as_list(entry.get("assertions")), *entry.pop("checks")]
    try:
        if path != TASKS:
            return TriggerTest.model_validate(entry)
        test = TaskTest.model_validate(entry)
        if "should_trigger" in entry and not (test.checks or test.sentences):
            return TriggerTest.model_validate(entry)
    except ValidationError as error:
        first = error.errors()[0]
        key = next(part for part in reversed(first["loc"]) if isinstance(part, str))
        raise _Fault(f"`{key}` is wrong. {first['msg']}.", *first["loc"]) from None
    if test.is_for_the_agent and not test.prompt.strip():
        raise _Fault("A test needs a `prompt`, a workflow's `inputs` or a tool's `arguments`.")
    # A published test often names a file on its author's machine. That one is only not run.
    for index, given in enumerate(test.files if test.checks else ()):
        if not _place_of(given, places):
            raise _Fault(f"The skill has no file or folder '{given}'.", "files", index)
    return test if test.title else test.model_copy(update={"name": f"Test {position + 1}"})


def _places_in(contents: Contents) -> Places:
    places = defaultdict[str, list[str]](list)
    for path in contents.files:
        for place in (*folders_above(path), path):
            places[place].append(path)
    return places


def _place_of(given: str, places: Places) -> str | None:
    """Published tests name their files from the skill's folder, or from their own."""
    starts, given = ("", "evals", INPUTS), given.replace("\\", "/")
    readings = (posixpath.normpath(posixpath.join(start, given)) for start in starts)
    return next((place for place in readings if place in places), None)

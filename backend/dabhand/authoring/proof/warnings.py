"""What a person should know of a version's tests, though it stops nothing."""

from collections.abc import Iterator, Sequence

from dabhand.authoring.proof.cases import TaskTest
from dabhand.authoring.proof.schemas import TestResult
from dabhand.authoring.proof.suite import Suite
from dabhand.wording import counted, listed


def before_running(suite: Suite, published: Suite, has_model: bool) -> Iterator[str]:
    tasks = [test for test in suite.tests.values() if isinstance(test, TaskTest)]
    if not (suite.tests or suite.problems):
        yield "It has no tests, so nothing shows that it works. Try it, and keep a run as a test."
    if not has_model and (count := sum(test.needs_model for test in tasks)):
        yield f"No model is connected, so {counted(count, 'test')} cannot be run."
    titles = {test.title for test in suite.tests.values()}
    gone = [test.title for test in published.tests.values() if test.title not in titles]
    if gone and not suite.problems:
        yield f"It lacks {counted(len(gone), 'test')} of the published version: {listed(gone, 3)}."


def after_running(results: Sequence[TestResult], dropped: Sequence[TestResult]) -> Iterator[str]:
    if unexplained := [one for one in results if one.outcome == "not_run" and not one.lacks_model]:
        yield f"{counted(len(unexplained), 'test')} could not be run, which proves nothing."
    for one in dropped:
        yield f"It passes only because a test was removed or changed: {one.name}. {one.reasons[0]}"

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import httpx
import typer

from dabhand.cli.client import Client, connected
from dabhand.cli.reply import AsJson, Reply, WrongUsage, replying
from dabhand.cli.skills.junit import junit
from dabhand.cli.skills.library import Json, no_fault_of_usage, route_of
from dabhand.cli.skills.lines import say_refused, section
from dabhand.cli.skills.progress import showing_progress
from dabhand.cli.skills.source import Source, is_a_name
from dabhand.errors import DabhandError
from dabhand.wording import counted

FIELDS: dict[str, Any] = {"skills": [], "refused": [], "passed": 0, "failed": 0, "not_run": 0}

_OUTCOMES = {"passed": "passed", "failed": "FAILED", "not_run": "not run"}
_COMPARED = {"this": "This version", "published": "Last published", "none": "No skill"}


def test(
    subjects: Annotated[
        list[str],
        typer.Argument(metavar="NAME|PATH...", help="Skills in the Library, or folders of skills."),
    ],
    report: Annotated[
        Path | None, typer.Option("--junit", metavar="FILE", help="Write the results as JUnit XML.")
    ] = None,
    compare: Annotated[
        bool,
        typer.Option("--compare", help="Run its tasks on the last published, and with no skill."),
    ] = False,
    allow: Annotated[
        bool, typer.Option("--allow", help="Give a draft or a path the capabilities that it asks.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Run skills' tests. It imports nothing. A test that is not run does not fail it."""
    with replying(as_json, FIELDS) as reply:
        sources = [given if is_a_name(given) else _path(given) for given in subjects]
        skills, refused = [], []
        if report:  # Now, so that a bad path costs no wait, and old results cannot pass for new.
            report.parent.mkdir(parents=True, exist_ok=True)
            report.write_bytes(b"")
        with connected(reply) as client:
            for source in sources:
                tested, unread = _test(client, reply, source, {"compare": compare, "allow": allow})
                for skill in tested:
                    section(reply, f"{skill['name']} ({skill['path']}):", _lines(skill))
                skills += tested
                refused += unread
        outcomes = [result["outcome"] for skill in skills for result in skill["results"]]
        counts = {outcome: outcomes.count(outcome) for outcome in _OUTCOMES}
        reply.fields |= {"skills": skills, "refused": refused, **counts}
        if report:
            report.write_bytes(junit(skills, refused))
        say_refused(reply)
        reply.say("\n" + ", ".join(f"{n} {_OUTCOMES[one].lower()}" for one, n in counts.items()))
        if refused:
            reply.fail(f"{counted(len(refused), 'skill')} could not be tested.")
        elif counts["failed"]:
            reply.fail(f"{counted(counts['failed'], 'test')} failed.")


def _path(given: str) -> Source:
    if (source := Source.of(given)).path is None:
        raise WrongUsage(
            f"There is no file or folder '{source.shown}'. Give a skill's name or a path. "
            "One at an address is imported and approved first."
        )
    return source


def _test(
    client: Client, reply: Reply, source: Source | str, wish: Json
) -> tuple[list[Json], list[Json]]:
    """The skills that were tested, and those that could not be."""
    try:
        with no_fault_of_usage():
            if isinstance(source, str):
                return [_run(client, route_of(source), source.rpartition(":")[2], wish)], []
            with source.offered(client, reply) as offer:
                route = f"/library/imports/{offer['id']}"
                return _run(client, route, offer["id"], wish), offer["refused"]
    except DabhandError as error:
        path = source if isinstance(source, str) else source.shown
        return [], [{"path": path, "reason": str(error)}]


def _run(client: Client, route: str, name: str, wish: Json) -> Any:
    watched = f"/library/testing/{name}"
    try:
        with showing_progress(client, watched, "Testing", "tests"):
            return client.post(f"{route}/proof", **wish)
    except KeyboardInterrupt:
        with suppress(DabhandError, httpx.HTTPError):
            client.request("DELETE", watched)
        raise


def _lines(skill: Json) -> Iterator[str]:
    for result in skill["results"]:
        yield f"{_OUTCOMES[result['outcome']]:8} {result['name']}"
        for line in [*result["reasons"], *result["detail"].splitlines()]:
            yield f"{'':10} {line}"
    yield from (f"Warning: {warning}" for warning in skill["warnings"])
    for score in skill["comparison"]:
        yield f"{_COMPARED[score['of']]:15} {_score(score)}"


def _score(score: Json) -> str:
    if score["pass_rate"] is None:
        return f"not run. {score['why_not_run'] or 'It has no task tests.'}"
    passed = f"{score['passed']} of {score['passed'] + score['failed']} tasks passed"
    return f"{passed} ({score['pass_rate']:.0%}), {score['tokens']:,} tokens, {score['seconds']} s"

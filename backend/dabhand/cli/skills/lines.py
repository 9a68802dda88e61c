"""What is known of a skill, as lines for a terminal. All of it is a stranger's text."""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator

from dabhand.cli.reply import Reply
from dabhand.cli.skills.library import Json
from dabhand.wording import counted, visible

_TRIED = {
    "host": "connect to",
    "read": "read",
    "write": "write",
    "variable": "read the variable",
    "program": "start",
    "package": "import the missing package",
}
_FLAGS = ("host", "secret", "read", "write", "tool")


def plain(text: str, most: int = 2000) -> str:
    """One line, so that it cannot pass for a line of ours."""
    return visible(" ".join(text.split()), most)


def section(reply: Reply, title: str, lines: Iterable[str]) -> None:
    """A line keeps its indent. With no lines, there is no title either."""
    if shown := [f"  {visible(line.expandtabs(4), 2000)}" for line in lines]:
        reply.say("\n".join(["", plain(title), *shown]))


def tally(findings: list[Json]) -> str:
    severities = Counter(finding["severity"] for finding in findings)
    each = ", ".join(f"{count} {severity}" for severity, count in severities.items())
    return f"{counted(len(findings), 'finding')} ({each})" if findings else "no findings"


def of_findings(findings: list[Json]) -> Iterator[str]:
    for one in findings:
        yield f"{one['severity']}: {one['file']}, line {one['line']}. {one['explanation']}"
        if one["excerpt"]:
            yield f"    {one['excerpt']}"


def say_scan(reply: Reply, findings: list[Json], title: str = "The scan") -> None:
    nothing = ["It found nothing that it looks for. A scan can miss things."]
    section(reply, f"{title}:", of_findings(findings) if findings else nothing)


def say_refused(reply: Reply) -> None:
    lines = (f"{one['path']}: {plain(one['reason'])}" for one in reply.fields["refused"])
    section(reply, "Refused:", lines)


def say_closer_looks(reply: Reply, imported: Json) -> None:
    if trial := imported["trial"]:
        section(reply, "The trial, with nothing granted:", _of_trial(trial))
    if opinion := imported["opinion"]:
        title = f"The opinion of {opinion['model']}, which the skill's text may have swayed:"
        section(reply, title, [opinion["summary"], *of_findings(opinion["findings"])])


def say_proposals(reply: Reply, proposals: list[Json]) -> None:
    section(reply, "What it could be granted:", _of_proposals(proposals))


def say_review(reply: Reply, imported: Json, lacking: Json) -> None:
    """All that a person should see before approving."""
    say_scan(reply, imported["findings"])
    say_closer_looks(reply, imported)
    section(reply, "Packages, installed on first use:", map(_of_package, imported["packages"]))
    section(reply, "Never run:", imported["plugin"]["left_out"] if imported["plugin"] else [])
    say_lacking(reply, lacking)
    say_proposals(reply, imported["proposals"])


def say_lacking(reply: Reply, lacking: Json) -> None:
    lines = [
        *(f"The program {one['name']}. {one['advice']}" for one in lacking["programs"]),
        *(f"The MCP server {name}" for name in lacking["mcp_servers"]),
        *(f"Another agent's tool, {name}" for name in lacking["tools"]),
        *lacking["notes"],
    ]
    section(reply, "Missing here:", lines)


def _of_package(package: Json) -> str:
    guessed = "" if package["declared"] else f", guessed from {package['file']}"
    return f"{package['requirement']} ({'npm' if package['index'] == 'npm' else 'PyPI'}{guessed})"


def _of_trial(trial: Json) -> Iterator[str]:
    for script in trial["scripts"]:
        yield f"{script['script']}: {script['ending']}"
        for one in script["attempts"]:
            place = f" ({one['file']}, line {one['line']})" if one["line"] else ""
            yield f"    It tried to {_TRIED[one['kind']]} {one['target']}{place}"
    yield from trial["notes"]


def _of_proposals(proposals: list[Json]) -> Iterator[str]:
    for one in proposals:
        kind, target = one["kind"], one["target"]
        flag = f"--{kind} {shlex.quote(target)}" if kind in _FLAGS else f"--allow {kind}"
        before = "the version in use has it; " * one["granted_before"]
        state = "granted; " if one["granted"] else before
        yield f"{one['words']} ({state}{flag.replace('always_apply', 'always-apply')})"
        yield f"    {' '.join([*one['reasons'], one['caution'] or '']).strip()}"

from typing import Annotated, Any

import typer

from dabhand.cli.client import Client, connected
from dabhand.cli.reply import NEEDS_REVIEW, AsJson, Reply, WrongUsage, replying
from dabhand.cli.skills.library import Json, no_fault_of_usage, route_of
from dabhand.cli.skills.lines import (
    plain,
    say_closer_looks,
    say_proposals,
    say_refused,
    say_scan,
    section,
)
from dabhand.cli.skills.source import Source, is_a_name
from dabhand.wording import counted

FIELDS: dict[str, Any] = {"skills": [], "refused": []}
SCAN_FIELDS: dict[str, Any] = {**FIELDS, "trial": None, "opinion": None}

Subject = Annotated[
    str, typer.Argument(metavar="NAME|PATH", help="A skill in the Library, or what `import` takes.")
]


def validate(
    subject: Subject,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on a warning too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say whether skills can be read, and where they part from the standard. It imports nothing."""
    with replying(as_json, FIELDS) as reply:
        source = None if is_a_name(subject) else Source.of(subject)
        with connected(reply) as client:
            skills = _check(client, reply, source or subject, "validation")
        for skill in skills:
            section(reply, f"{_title(skill)}:", skill["warnings"] or ["It keeps to the standard."])
        say_refused(reply)
        if refused := reply.fields["refused"]:
            reply.fail(f"{counted(len(refused), 'skill')} cannot be read.")
        elif strict and (warned := sum(bool(skill["warnings"]) for skill in skills)):
            reply.fail(f"There are warnings for {counted(warned, 'skill')}.")


def scan(
    subject: Subject,
    trial: Annotated[
        bool, typer.Option("--trial", help="Run its scripts too, with nothing granted.")
    ] = False,
    opinion: Annotated[
        bool, typer.Option("--opinion", help="Send it to the connected model for review too.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Look for signs of harm in skills. It imports nothing. A high finding gives status 3."""
    with replying(as_json, SCAN_FIELDS) as reply:
        looks = [look for look, is_wanted in (("trial", trial), ("opinion", opinion)) if is_wanted]
        source = None if is_a_name(subject) else Source.of(subject)
        if source and looks:
            raise WrongUsage(
                f"--{looks[0]} is for an imported skill, and this is a path or an address. Import "
                "it first, which lets it do nothing, then give its name as imported:NAME."
            )
        with connected(reply) as client:
            skills = _check(client, reply, source or subject, "scan")
            for skill in skills:
                say_scan(reply, skill["findings"], _title(skill))
            if looks:
                _look_closer(client, reply, route_of(subject), looks)
        say_refused(reply)
        if not skills:
            reply.fail("There was no skill to scan.")
        elif any(one["severity"] == "high" for skill in skills for one in skill["findings"]):
            reply.status = NEEDS_REVIEW


def _check(client: Client, reply: Reply, subject: Source | str, how: str) -> list[Json]:
    skills: list[Json]
    with no_fault_of_usage():
        if isinstance(subject, str):
            skills = [client.post(f"{route_of(subject)}/{how}")]
        else:
            with subject.offered(client, reply) as offer:
                for note in offer["notes"]:
                    reply.step(plain(note))
                skills = client.post(f"/library/imports/{offer['id']}/{how}")
    reply.fields["skills"] = skills
    return skills


def _look_closer(client: Client, reply: Reply, route: str, looks: list[str]) -> None:
    for look in looks:
        reply.step("Trying its scripts" if look == "trial" else "Asking the model")
        with no_fault_of_usage():
            imported = client.post(f"{route}/{look}")["imported"]
        reply.fields |= {look: imported[look], "proposals": imported["proposals"]}
    say_closer_looks(reply, reply.fields)
    say_proposals(reply, reply.fields["proposals"])


def _title(skill: Json) -> str:
    return f"{skill['name']} ({skill['path']})"

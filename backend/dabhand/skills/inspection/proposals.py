"""What a person could grant a skill, and why. Nothing here grants anything."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from dabhand.sandbox.addresses import Addresses
from dabhand.skills.grants import Grants
from dabhand.skills.inspection.reaches import as_capabilities, caution_about, grantable, reaches_in
from dabhand.skills.inspection.report import Reach, Report, Trial
from dabhand.skills.skill import Skill

_MOST_FOUND = 60
_MOST_REASONS = 4
_INSTRUCTIONS = (".md", ".markdown", ".mdx", ".txt")
_SWITCHES = ("commands", "runtime", "image", "always_apply")
_ORDER = ("host", "secret", "read", "write", "tool", *_SWITCHES)


class Proposal(BaseModel):
    """Something that a person could grant."""

    kind: Literal[
        "host", "read", "write", "secret", "tool", "commands", "runtime", "image", "always_apply"
    ]
    target: str
    words: str
    reasons: list[str]
    caution: str | None = None
    granted: bool = False
    """To this version."""
    granted_before: bool = False
    """To the published version that this one would replace."""


def proposals(
    skill: Skill,
    report: Report,
    trial: Trial | None,
    grants: Grants | None,
    earlier: Grants | None,
    addresses: Addresses,
    tools: Sequence[str],
) -> list[Proposal]:
    """`skill` is as its author wrote it, and `tools` are those that its workflow needs granted."""
    now, before = _named_by(grants), _named_by(earlier)
    reaches = _capabilities(skill, report, trial, grants, earlier)
    found = [proposal_of(reach, reasons, addresses) for reach, reasons in reaches]
    found += _switches(skill, report, has_any_by_hand=any(not one.reasons for one in found))
    had = [name for kind, name in sorted(now | before) if kind == "tool"]
    found += (_for_a_tool(name, name in tools) for name in dict.fromkeys([*tools, *had]))
    for proposal in found:
        name = (proposal.kind, "" if proposal.kind in _SWITCHES else proposal.target)
        proposal.granted, proposal.granted_before = name in now, name in before
    shown = [one for one in found if one.reasons or one.granted or one.granted_before]
    for proposal in shown:
        by_hand = "It was granted by hand." if proposal.granted else "The version in use has it."
        proposal.reasons = proposal.reasons or [by_hand]
    return sorted(shown, key=lambda proposal: _ORDER.index(proposal.kind))


def proposal_of(reach: Reach, reasons: list[str], addresses: Addresses) -> Proposal:
    return Proposal(
        kind=reach.kind,
        target=reach.target,
        words=as_capabilities(reach).in_words()[0],
        reasons=reasons[:_MOST_REASONS],
        caution=caution_about(reach, addresses),
    )


def for_commands(reasons: list[str], has_any_by_hand: bool) -> Proposal:
    """A skill that has no scripts could not use a grant by hand without it."""
    if has_any_by_hand and not reasons:
        reasons = ["Without this, only its own scripts do."]
    return Proposal(
        kind="commands",
        target="",
        words="Let commands that the agent writes for this skill have what is granted here too",
        reasons=reasons[:_MOST_REASONS],
        caution="A document that the agent reads could talk it into misusing them.",
    )


def _for_a_tool(name: str, is_used: bool) -> Proposal:
    return Proposal(
        kind="tool",
        target=name,
        words=f"Let its workflow use the tool {name} without asking",
        reasons=["Its workflow uses it. Without this, each such step waits for a person."]
        * is_used,
        caution="That reaches outside the conversation, and can take what the skill has read.",
    )


def _named_by(grants: Grants | None) -> set[tuple[str, str]]:
    if grants is None:
        return set()
    switches = {(kind, "") for kind in _SWITCHES if getattr(grants, kind)}
    tools = {("tool", name) for name in grants.tools}
    return switches | tools | {(one.kind, one.target) for one in reaches_in(grants.capabilities)}


def _capabilities(
    skill: Skill, report: Report, trial: Trial | None, *given: Grants | None
) -> Iterator[tuple[Reach, list[str]]]:
    declared, tried = reaches_in(skill.declared.capabilities), trial.reaches if trial else []
    named = [reach for reach in report.reaches if reach not in tried]
    evidence = [
        *((reach, "The skill asks for it.") for reach in declared),
        *((reach, f"In the trial, {_place(reach)} tried this.") for reach in tried),
        *((reach, f"It is named in {_place(reach).rstrip(',')}.") for reach in named),
    ]
    reasons: dict[Reach, dict[str, None]] = defaultdict(dict)
    for reach, reason in evidence:
        if (wanted := grantable(reach)) and (wanted in reasons or len(reasons) < _MOST_FOUND):
            reasons[wanted][reason] = None
    granted = [one for grants in given if grants for one in reaches_in(grants.capabilities)]
    for reach in dict.fromkeys([*reasons, *granted]):
        yield reach, list(reasons[reach])


def _switches(skill: Skill, report: Report, has_any_by_hand: bool) -> Iterator[Proposal]:
    declared = skill.declared
    direct = {
        reach.file: f"{_place(reach)} has the agent use {reach.target} itself."
        for reach in reversed(report.reaches)
        if reach.kind in ("host", "secret")
        and reach.file.lower().endswith(_INSTRUCTIONS)
        and grantable(reach)
    }
    yield for_commands(list(reversed(direct.values())), has_any_by_hand)
    if declared.runtime_type in ("function", "mcp"):
        yield Proposal(
            kind="runtime",
            target=declared.entry,
            words=declared.asks[-1],
            reasons=["The skill does its work through it, and cannot run without."],
            caution="That runs outside the sandbox.",
        )
    if image := declared.foreign_image:
        yield Proposal(
            kind="image",
            target=image,
            words=f"Download and run in the image {image}",
            reasons=["The skill asks for it. Without it, its scripts run in Dabhand's own image."],
            caution="Neither the scan nor the trial has looked inside that image.",
        )
    if skill.always_apply:
        yield Proposal(
            kind="always_apply",
            target="",
            words="Give its instructions to the agent in every conversation",
            reasons=["The skill asks for it. Without it, it is used only when it fits a request."],
            caution="It could then steer every answer, whatever is asked.",
        )


def _place(reach: Reach) -> str:
    return f"{reach.file}, line {reach.line}," if reach.line else reach.file

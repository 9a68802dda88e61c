"""Ticking the skills that an address asks for by name."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dabhand.errors import BadInput, suggest
from dabhand.skills.intake.archives.members import shown
from dabhand.skills.intake.shipment import Candidate, Refused, Shipment


def only(names: Sequence[str], shipment: Shipment) -> Shipment:
    paths: set[str] = set()
    unknown = []
    for name in dict.fromkeys(names):
        broken = [one.path for one in shipment.refused if _key(_folder(one.path)) == _key(name)]
        paths.update(found := _called(name, shipment.candidates) or broken)
        if not found:
            hint = suggest(name, {one.skill.name for one in shipment.candidates})
            reason = f"{shipment.name} has no skill called {shown(name)}. {hint}"
            unknown.append(Refused(path=name, reason=reason))
    if not paths:
        raise BadInput(unknown[0].reason)
    return replace(
        shipment,
        candidates=[replace(one, wanted=one.path in paths) for one in shipment.candidates],
        refused=[one for one in shipment.refused if one.path in paths] + unknown,
    )


def _called(name: str, candidates: Sequence[Candidate]) -> list[str]:
    """A skill's own name counts before its folder's, and that before its plugin's."""
    key = _key(name)
    return (
        [one.path for one in candidates if _key(one.skill.name) == key]
        or [one.path for one in candidates if _key(_folder(one.path)) == key]
        or [one.path for one in candidates if one.plugin and _key(one.plugin.name) == key]
    )


def _folder(path: str) -> str:
    return f"/{path}".split("/")[-2]


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())

"""A grant that a person types, worded as any other proposal."""

import re
from typing import Literal

from pydantic import Field

from dabhand.errors import BadInput
from dabhand.sandbox.addresses import Addresses
from dabhand.skills.inspection.proposals import Proposal, for_commands, proposal_of
from dabhand.skills.inspection.reaches import grantable
from dabhand.skills.inspection.report import Reach
from dabhand.text import Body

_NO_FOLDER = "That is not a folder of the drive. Write it like Reports/2026."
_FAULTS = {
    "host": "That is not a website's name. Write it like api.example.com.",
    "read": _NO_FOLDER,
    "write": _NO_FOLDER,
    "secret": "Give its name here, not its value: letters, digits and underscores. "
    "A name that programs rely on, such as PATH, cannot be used.",
}


class TypedGrant(Body):
    kind: Literal["host", "read", "write", "secret"]
    target: str = Field(max_length=4000)


def by_hand(typed: TypedGrant, addresses: Addresses) -> list[Proposal]:
    target = typed.target.strip()
    if typed.kind == "host":  # People paste a whole address.
        target = re.split(r"[/?#]", re.sub(r"^[A-Za-z]+://", "", target))[0]
    if not (reach := grantable(Reach(kind=typed.kind, target=target, file=""))):
        raise BadInput(_FAULTS[typed.kind])
    added = proposal_of(reach, ["You added it."], addresses)
    return [added, for_commands([], has_any_by_hand=True)]

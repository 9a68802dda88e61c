"""Which skills a turn used, and how it came to each."""

from collections.abc import Sequence

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

from dabhand.agent.context import TurnContext
from dabhand.agent.offers import Offer
from dabhand.skills.routing.schemas import How, SkillUse
from dabhand.skills.routing.tool import SearchSkills


def uses_in(turn: TurnContext, offer: Offer, added: Sequence[BaseMessage]) -> list[SkillUse]:
    calls = (call for one in added if isinstance(one, AIMessage) for call in one.tool_calls)
    searches = {call["id"] for call in calls if call["name"] == SearchSkills.name}
    results = (one for one in added if isinstance(one, ToolMessage))
    found = "\n".join(one.text for one in results if one.tool_call_id in searches)

    def how(name: str) -> How:
        if turn.picked and turn.picked["name"] == name:
            return "picked"
        return "searched" if name not in offer.names and f"`{name}`" in found else "chosen"

    known = (name for name in turn.reach.used(added) if name in offer.catalogue.skills)
    return [SkillUse(name=name, how=how(name)) for name in dict.fromkeys(known)]

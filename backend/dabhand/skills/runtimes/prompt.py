"""`prompt`: instructions, with each `{{argument}}` put in as plain text."""

import re
from typing import Any

from dabhand.skills.arguments import as_text
from dabhand.skills.runtimes.tool import SkillTool
from dabhand.skills.scripts import Scripts
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill
from dabhand.skills.snapshot import Snapshot
from dabhand.skills.tools import Activated, activated
from dabhand.tools.call import Call

PLACE = re.compile(r"\{\{ *(\w+) *\}\}")


class PromptTool(SkillTool[Activated]):
    result = Activated

    def __init__(self, skill: Skill, skills: Skills, scripts: Scripts) -> None:
        super().__init__(skill, skills)
        self.description += " Calling it gives you instructions to follow."
        self._scripts = scripts

    async def _run(self, call: Call, snapshot: Snapshot, values: dict[str, Any]) -> Activated:
        await self._scripts.expect(call.run, snapshot)
        names = snapshot.skill.declared.arguments or {}
        texts = {name: as_text(values.get(name, "")) for name in names}
        # One pass, so that nothing in a value is taken for a place to fill.
        filled = PLACE.sub(lambda place: texts.get(place[1], place[0]), snapshot.instructions)
        placed = set(PLACE.findall(snapshot.instructions))
        rest = "\n".join(f"- {name}: {texts[name]}" for name in values if name not in placed)
        return activated(snapshot, f"{filled}\n\n## Arguments\n{rest}" if rest else filled)

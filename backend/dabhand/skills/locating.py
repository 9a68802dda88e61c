"""Finding the file that a skill's instructions mean, or saying which skill has it."""

from dabhand.errors import NotFound
from dabhand.runs.context import RunContext
from dabhand.skills.foreign.siblings import renamed_siblings, skill_and_file
from dabhand.skills.service import Skills
from dabhand.skills.snapshot import Snapshot


async def locate(skills: Skills, run: RunContext, snapshot: Snapshot, given: str) -> str:
    if snapshot.file_at(given) or not (named := skill_and_file(given)):
        return snapshot.path_of(given)
    name, path = named
    known = (await skills.catalogue(run.caller, run.conversation)).skills
    other = known.get(renamed_siblings(snapshot.skill.name, known).get(name, name))
    if other and other.skill.name != snapshot.skill.name:
        raise NotFound(
            f"That file is another skill's. Call again with the skill '{other.skill.name}' "
            f"and the path '{path}'."
        )
    # Its author may have kept it in a folder of another name.
    is_elsewhere = given.startswith("..") or not snapshot.file_at(path)
    return snapshot.path_of(given if is_elsewhere else path)

"""Which of the programs that a skill starts its sandbox would lack."""

from collections.abc import Sequence

from dabhand.sandbox.jobs import Job
from dabhand.sandbox.lacks import advice_on, image_with
from dabhand.sandbox.service import Sandboxes
from dabhand.skills.packages.needs import MissingProgram, Program
from dabhand.skills.skill import Skill


class Programs:
    def __init__(self, sandboxes: Sandboxes) -> None:
        self._sandboxes = sandboxes

    async def missing(
        self, workspace: str, skill: Skill, programs: Sequence[Program]
    ) -> list[MissingProgram]:
        """The usual sandbox is asked, since a skill's own image may not be approved, or built."""
        if not programs:
            return []
        job = Job("kit", "packages.stock:absent", [program.name for program in programs])
        absent = (await self._sandboxes.read(f"library:{workspace}", job, {})).stdout.split("\n")
        has_images = self._sandboxes.has_images
        if has_images and skill.declared.foreign_image:
            return []
        own_image = skill.declared.sandbox.image if has_images else None
        return [
            MissingProgram(
                **dict(program),
                image=image_with(program.name),
                advice=advice_on(program.name, has_images),
            )
            for program in programs
            if program.name in absent and not (own_image and own_image == image_with(program.name))
        ]

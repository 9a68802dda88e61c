"""A skill's wizard.json: the answers that its other files cannot give back."""

import hashlib
from typing import Literal, Self

from pydantic import BaseModel

from dabhand.authoring.questions import SkillQuestion
from dabhand.authoring.reports.recipe import Recipe
from dabhand.authoring.wizard.blueprint import Deliverable
from dabhand.errors import BadInput
from dabhand.skills.contents import Contents
from dabhand.skills.skill import WIZARD_FILE
from dabhand.text import decode


class Record(BaseModel):
    wizard: Literal[1]
    """The edition of this format."""
    questions: list[SkillQuestion] = []
    report: Recipe | None = None
    output: Deliverable = Deliverable()
    script_uses: dict[str, str] = {}
    files: dict[str, str] = {}
    """A mark of each file that the wizard wrote, which tells whether it was edited since."""
    sections: dict[str, str] = {}
    """The same for sections of the instructions, by heading."""

    @classmethod
    def among(cls, contents: Contents) -> Self:
        if WIZARD_FILE not in contents.files:
            return cls(wizard=1)
        try:
            return cls.model_validate_json(decode(contents.files[WIZARD_FILE].read()))
        except ValueError:
            raise BadInput(
                f"This skill's file {WIZARD_FILE} is damaged, or comes from a newer Dabhand, so "
                "the wizard cannot open it. Go back to an earlier version, or use the editor."
            ) from None

    def written(self) -> bytes:
        return f"{self.model_dump_json(indent=2, exclude_defaults=True)}\n".encode()


def mark_of(text: str | None) -> str | None:
    return None if text is None else hashlib.sha256(text.strip().encode()).hexdigest()[:16]

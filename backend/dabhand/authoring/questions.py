"""What a skill asks each time that it is used."""

import re
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict

from dabhand.text import folded

QuestionType = Literal["text", "number", "month", "date", "yes_no", "file", "folder"]


class SkillQuestion(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)

    question: str = ""
    type: QuestionType = "text"
    optional: bool = False
    default: str = ""
    choices: list[str] = []


def by_name(
    questions: Sequence[SkillQuestion], taken: Sequence[str] = ()
) -> dict[str, SkillQuestion]:
    """Those that are filled in, each under a name that a workflow's input can have."""
    named: dict[str, SkillQuestion] = {}
    for one in questions:
        if one.question.strip():
            name = "_".join(re.findall(r"[a-z][a-z0-9]*", folded(one.question))[:6]) or "answer"
            while name in named or name in taken:
                name += "_"
            named[name] = one
    return named

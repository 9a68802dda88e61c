"""`save_skill` and `update_context`. They only propose, and the turn goes on."""

from dabhand.accounts.caller import Grant
from dabhand.authoring.learning.asking import Asking
from dabhand.authoring.learning.context import CONTEXT
from dabhand.authoring.learning.edits import ContextEdit, NoSuchPassage, Overwrites
from dabhand.authoring.learning.lessons import Lessons
from dabhand.authoring.learning.store import Proposal
from dabhand.authoring.learning.targets import NameTaken
from dabhand.authoring.learning.wishes import ContextWish, SkillWish
from dabhand.errors import BadInput
from dabhand.tools.call import Call
from dabhand.tools.tool import Result, Tool


class Proposed(Result):
    lesson: str | None
    """None in a skill's test, which leaves nothing behind."""
    is_draft: bool
    notes: list[str]

    def for_model(self) -> str:
        then = (
            "It then becomes a draft, which is used only once they publish it in the Library."
            if self.is_draft
            else "It takes effect then."
        )
        return " ".join(
            [
                "Not saved yet: the user has a card below your answer, where one click keeps it.",
                then,
                "Tell them so in a sentence.",
                *self.notes,
            ]
        )


async def _propose(lessons: Lessons, call: Call, proposal: Proposal) -> Proposed:
    if (caller := call.run.caller).scratch_drive:
        plan = await lessons.plan(caller, proposal)
        return Proposed(lesson=None, is_draft=plan.target.is_draft, notes=[])
    lesson = await lessons.propose(caller, proposal)
    call.run.show("lesson", call.id, {"id": lesson.id, "name": lesson.name})
    effect = lesson.effect
    return Proposed(lesson=lesson.id, is_draft=effect.kind == "draft", notes=effect.notes)


class SaveSkill(Tool[SkillWish, Proposed]):
    """Suggest a new skill, a change to one (give only what changes), or removing a learned one."""

    name = "save_skill"
    grant = Grant.WRITE_SKILLS
    arguments = SkillWish
    result = Proposed

    def __init__(self, lessons: Lessons, asking: Asking) -> None:
        self._lessons = lessons
        self._asking = asking

    async def run(self, call: Call, arguments: SkillWish) -> Proposed:
        proposal = await self._asking.proposal(call.run, arguments)
        try:
            return await _propose(self._lessons, call, proposal)
        except NameTaken as error:
            raise BadInput(f"{error} Or, to correct that skill, set `draft`.") from None
        except Overwrites as error:
            raise BadInput(
                f"{error} It is in their unpublished draft. Change one passage with `replacing`, "
                "or use another name."
            ) from None
        except NoSuchPassage as error:
            raise BadInput(
                f"{error} `replacing` must match one place in its SKILL.md exactly: see "
                "`read_skill_file`. Another file is changed through `files`."
            ) from None

    def doing(self, arguments: SkillWish) -> str:
        return f"Writing down a suggestion for the skill {arguments.name}"

    def done(self, arguments: SkillWish, result: Proposed) -> str:
        return (
            f"Suggested {'removing' if arguments.remove else 'saving'} the skill {arguments.name}"
        )


class UpdateContext(Tool[ContextWish, Proposed]):
    """Suggest a change to context.md, the few lasting facts that every conversation is told."""

    name = "update_context"
    grant = Grant.WRITE_SKILLS
    arguments = ContextWish
    result = Proposed

    def __init__(self, lessons: Lessons) -> None:
        self._lessons = lessons

    async def run(self, call: Call, arguments: ContextWish) -> Proposed:
        if not (arguments.text.strip() or arguments.replacing):
            raise BadInput("Give `text` to add, or `replacing` to remove.")
        edit = ContextEdit(text=arguments.text, replacing=arguments.replacing)
        proposal = Proposal(name=CONTEXT, reason="", edit=edit, conversation=call.run.conversation)
        return await _propose(self._lessons, call, proposal)

    def doing(self, arguments: ContextWish) -> str:
        return "Writing down what to remember"

    def done(self, arguments: ContextWish, result: Proposed) -> str:
        return f"Suggested something to {'remember' if arguments.text.strip() else 'forget'}"

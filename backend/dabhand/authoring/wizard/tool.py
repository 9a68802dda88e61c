"""The tool `draft_skill`, by which the skill skill-creator does in a chat what the wizard does."""

from pathlib import PurePosixPath
from typing import Any

from pydantic import Field

from dabhand.accounts.caller import Grant
from dabhand.authoring.reports.recipe import Recipe
from dabhand.authoring.wizard import materials
from dabhand.authoring.wizard.drafting.lenient import Lenient, Several
from dabhand.authoring.wizard.drafting.proposals import Proposal
from dabhand.authoring.wizard.drafting.reports import ProposedReport
from dabhand.authoring.wizard.problems import problems_of
from dabhand.authoring.wizard.service import Wizard
from dabhand.authoring.wizard.starts.past import samples_from
from dabhand.authoring.wizard.store import Draft, DraftStore, Work
from dabhand.conversations.files import ConversationFiles, File
from dabhand.documents.service import Documents
from dabhand.errors import BadInput
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blob
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool


class _Script(Lenient):
    path: str = ""
    when: str = ""


class _Answers(Proposal):
    report: ProposedReport | None = None
    samples: Several[str] = Field(default_factory=list)
    references: Several[str] = Field(default_factory=list)
    template: Several[str] = Field(default_factory=list)
    scripts: Several[_Script] = Field(default_factory=list)


class SkillToDraft(Arguments):
    answers: dict[str, Any]
    revise: bool = False


class Drafted(Result):
    title: str
    link: str
    warnings: list[str]


class DraftSkill(Tool[SkillToDraft, Drafted]):
    """Put a new skill in the Library as a draft. Activate skill-creator first, which says how."""

    name = "draft_skill"
    grant = Grant.WRITE_SKILLS
    arguments = SkillToDraft
    result = Drafted

    def __init__(
        self, wizard: Wizard, store: DraftStore, documents: Documents, files: ConversationFiles
    ) -> None:
        self._wizard = wizard
        self._store = store
        self._documents = documents
        self._files = files

    async def run(self, call: Call, arguments: SkillToDraft) -> Drafted:
        caller, answers = call.run.caller, _Answers.model_validate(arguments.answers)
        if caller.scratch_drive:  # This is a skill's test, which leaves nothing behind.
            return Drafted(title=answers.title, link="#/library", warnings=[])
        draft = await self._earlier(call.run) if arguments.revise else None
        work, dropped = _with(answers, draft.work if draft else Work(chat=call.run.conversation))
        if answers.template and work.blueprint.report:
            raise BadInput("A report's template is added in the wizard. Leave out `template`.")
        files = await self._given(call.run, answers)
        if draft:
            draft = await self._store.follow(caller, draft, work)
            held = await self._files.all(caller, draft.id)
            await self._files.change(caller, draft.id, "upload", files, _replaced(held, files))
        elif problems := problems_of(work.blueprint.tidied(), files):
            said = " ".join(one.message for one in problems)
            raise BadInput(f"Nothing was saved. {said} The skill skill-creator lists the keys.")
        else:
            draft = await self._wizard.begin(caller, work, files)
        await self._wizard.build(caller, draft.id, draft.revision, replace_edits=False)
        dropped += [
            f"the key “{key}”" for key in arguments.answers if key not in _Answers.model_fields
        ]
        warnings = [
            *(
                f"Left out {part}. Use only the listed words, and your values' names."
                for part in dropped
            ),
            *(one.message for one in (await self._wizard.check(caller, draft.id)).warnings),
        ]
        link = f"#/library/wizard/{draft.id}"
        return Drafted(title=work.blueprint.title, link=link, warnings=warnings)

    async def _earlier(self, run: RunContext) -> Draft:
        """No other draft is the agent's to change."""
        for draft in await self._store.all(run.caller):
            if draft.work.chat == run.conversation:
                return await self._wizard.open(run.caller, draft.id)
        raise BadInput("This conversation has no draft to revise. Leave out `revise`.")

    async def _given(self, run: RunContext, answers: _Answers) -> dict[str, Blob]:
        async def found(paths: list[str]) -> list[File]:
            return [await self._documents.one(run, path) for path in paths]

        others = {
            materials.REFERENCES: await found(answers.references),
            materials.TEMPLATE: await found(answers.template[:1]),
            materials.SCRIPTS: await found([script.path for script in answers.scripts]),
        }
        return samples_from(await found(answers.samples)) | {
            _under(folder, file.path): file.blob for folder in others for file in others[folder]
        }

    def doing(self, arguments: SkillToDraft) -> str:
        return "Drafting a skill"

    def done(self, arguments: SkillToDraft, result: Drafted) -> str:
        return f"Put a draft of “{result.title}” in the Library"


def _with(answers: _Answers, work: Work) -> tuple[Work, list[str]]:
    blueprint, dropped = work.blueprint, list[str]()
    uses = {_under(materials.SCRIPTS, script.path): script.when for script in answers.scripts}
    if answers.report:
        recipe, dropped = answers.report.recipe(blueprint.report or Recipe())
        blueprint = blueprint.having(report=recipe)
    blueprint = answers.over(blueprint).having(script_uses=blueprint.script_uses | uses)
    return work.having(blueprint=blueprint, step="try"), dropped


def _replaced(held: list[File], given: dict[str, Blob]) -> list[str]:
    """A new list of samples, or of any other files, takes the old one's place."""
    folders = tuple(f"{PurePosixPath(path).parts[0]}/" for path in given)
    return [one.path for one in held if one.path.startswith(folders) and one.path not in given]


def _under(folder: str, path: str) -> str:
    return folder + PurePosixPath(path).name

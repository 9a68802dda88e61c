"""Any skill's folder, as the wizard's answers. Each function here blocks."""

from dataclasses import dataclass
from functools import cached_property

from dabhand.authoring.wizard import materials
from dabhand.authoring.wizard.blueprint import Blueprint, WantedCapabilities, WantedFolders
from dabhand.authoring.wizard.customising import customisation_of
from dabhand.authoring.wizard.outline import Outline
from dabhand.authoring.wizard.record import Record, mark_of
from dabhand.authoring.wizard.triggers import Phrases
from dabhand.conversations.paths import on_drive
from dabhand.skills.capabilities import Capabilities
from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.front_matter import read_skill
from dabhand.skills.skill import Skill
from dabhand.text import decode

_BLANK = Contents.of({"SKILL.md": b"---\nname: new\ndescription: New.\n---\n"})


@dataclass(frozen=True)
class Reopened:
    contents: Contents = _BLANK

    @property
    def is_blank(self) -> bool:
        return self.contents is _BLANK

    @cached_property
    def text(self) -> str:
        return decode(self.contents.files[self.contents.instructions_path].read())

    @cached_property
    def skill(self) -> Skill:
        return read_skill(self.text.encode(), "skill", in_folder=False)

    @cached_property
    def record(self) -> Record:
        return Record.among(self.contents)

    @cached_property
    def outline(self) -> Outline:
        return Outline.read(self.skill.body, self.record.sections)

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases.of(self.skill, self.contents)

    @cached_property
    def blueprint(self) -> Blueprint:
        """With no name, which is the Library's to say."""
        if self.is_blank:
            return Blueprint()
        skill, record = self.skill, self.record
        return Blueprint(
            title=skill.title,
            purpose=skill.description,
            should_start=self.phrases.wanted.all,
            should_not_start=self.phrases.unwanted.all,
            steps=[*self.outline.steps, *skill.steps],
            notes=self.outline.notes,
            questions=record.questions,
            report=record.report,
            customisation=customisation_of(self.contents),
            output=record.output,
            script_uses=record.script_uses,
            capabilities=_as_typed(skill.declared.capabilities),
            asks_first=bool(skill.declared.requires_approval),
        ).tidied()

    @cached_property
    def given(self) -> dict[str, SkillFile]:
        """The files that a person may change in the wizard, by their paths in a draft."""
        return {
            place: file
            for path, file in self.contents.files.items()
            if (place := materials.in_draft(path)) and path not in self.record.files
        }

    def text_of(self, path: str) -> str | None:
        return decode(file.read()) if (file := self.contents.files.get(path)) else None

    def edited(self) -> list[str]:
        """What the wizard wrote, and has been changed by other means since."""
        files, sections = self.record.files.items(), self.record.sections.items()
        return [
            *(name for name, mark in sections if mark_of(self.outline.sections.get(name)) != mark),
            *(path for path, mark in files if mark_of(self.text_of(path)) != mark),
        ]


def _as_typed(capabilities: Capabilities) -> WantedCapabilities:
    read, write = (
        [on_drive(folder) or "/" for folder in folders]
        for folders in (capabilities.drive.read, capabilities.drive.write)
    )
    return WantedCapabilities(
        network=[*capabilities.network],
        drive=WantedFolders(read=read, write=write),
        secrets=[*capabilities.secrets],
    )
